package agent

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/thread"
)

type codexFormat struct{}

// refusal finds the output of a call that a hook has blocked or that Codex cannot run, which has no item to say so.
var refusal = regexp.MustCompile(`^(.*blocked by PreToolUse hook|unsupported call|failed to parse|approval policy is|\w+ failed: )|aborted by user$`)

func (f codexFormat) read(c *chain, record gjson.Result) {
	payload := record.Get("payload")
	switch id := payload.Get("call_id").Str; record.Get("type").Str + " " + payload.Get("type").Str {
	case "event_msg task_started":
		c.begin()
	case "event_msg task_complete":
		c.end(payload.Get("error.message").Str, false)
	case "event_msg turn_aborted":
		c.end("", true)
	case "event_msg item_completed":
		f.readItem(c, payload.Get("item"))
	case "response_item reasoning":
		c.say(thread.ReasoningPart, model.TextOf(payload.Get("summary")))
	case "response_item function_call", "response_item custom_tool_call":
		c.call(id, payload.Get("name").Str, cmp.Or(payload.Get("arguments").Str, payload.Get("input").Str))
	case "response_item function_call_output", "response_item custom_tool_call_output":
		output := model.TextOf(payload.Get("output"))
		call := c.result(id, output, c.failedCalls[id] || refusal.MatchString(output))
		if delete(c.failedCalls, id); call.ToolName == "update_plan" && !call.IsError {
			c.todos = readTodos(gjson.GetBytes(call.Input, "plan"), "step")
		}
	}
}

// readItem takes the messages from here. Among the response items, injected context looks like a prompt.
func (codexFormat) readItem(c *chain, item gjson.Result) {
	switch status := item.Get("status").Str; {
	case item.Get("type").Str == "UserMessage":
		c.prompt(model.TextOf(item.Get("content")))
	case item.Get("type").Str == "AgentMessage":
		c.say(thread.TextPart, model.TextOf(item.Get("content")))
	case status == "failed" || status == "declined":
		if c.failedCalls == nil {
			c.failedCalls = map[string]bool{}
		}
		c.failedCalls[item.Get("id").Str] = true
	case item.Get("type").Str == "FileChange":
		for path := range item.Get("changes").ForEach {
			c.noteFile(path.Str)
		}
	}
}

func (codexFormat) isSubagent(call thread.Part) bool { return call.ToolName == "spawn_agent" }

func (f codexFormat) awaitsSubagent(call thread.Part) bool {
	return f.isSubagent(call) || call.ToolName == "wait_agent"
}

func (codexFormat) asksQuestion(string) bool { return false }

func (codexFormat) subagentFile(t *transcripts, call thread.Part) string {
	output, _ := call.Output.(string)
	if id := gjson.Get(output, "agent_id").Str; id != "" {
		for _, path := range glob(t.pattern) {
			if strings.HasSuffix(path, id+".jsonl") {
				return path
			}
		}
	}
	return ""
}
