package agent

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/thread"
)

type claudeFormat struct{}

var (
	commandName = regexp.MustCompile(`<command-name>(.*?)</command-name>`)
	commandArgs = regexp.MustCompile(`(?s)<command-args>(.*?)</command-args>`)
	colours     = regexp.MustCompile(`\x1b\[[\d;]*m`)
	localOutput = regexp.MustCompile(`(?s)^<(?:local-command|bash)-std(?:out|err)>(.*?)</`)
)

func (f claudeFormat) read(c *chain, record gjson.Result) {
	switch kind, content := record.Get("type").Str, record.Get("message.content"); {
	case kind == "ai-title":
		c.title = record.Get("aiTitle").Str
		c.changes++
	case kind == "system":
		f.readSystem(c, record)
	case kind == "assistant" && record.Get("isApiErrorMessage").Bool():
		c.end(model.TextOf(content), false)
	case kind == "assistant":
		for _, block := range content.Array() {
			c.say(thread.TextPart, block.Get("text").Str)
			c.say(thread.ReasoningPart, block.Get("thinking").Str)
			if block.Get("type").Str == "tool_use" {
				c.call(block.Get("id").Str, block.Get("name").Str, block.Get("input").Raw)
			}
		}
		if record.Get("agentId").Exists() && record.Get("message.stop_reason").Str == "end_turn" { // a subagent's turn has no other end
			c.end("", false)
		}
	case kind == "user" && content.Get(`#(type=="tool_result")`).Exists():
		for _, block := range content.Get(`#(type=="tool_result")#`).Array() {
			call := c.result(block.Get("tool_use_id").Str, model.TextOf(block.Get("content")), block.Get("is_error").Bool())
			if !call.IsError {
				f.noteEffect(c, call, record.Get("toolUseResult"))
			}
		}
	case kind == "user" && !record.Get("isMeta").Bool() && !record.Get("isCompactSummary").Bool():
		f.readPrompt(c, model.TextOf(content))
	case kind == "attachment" && record.Get("attachment.commandMode").Str == "prompt":
		c.prompt(model.TextOf(record.Get("attachment.prompt")))
	}
}

func (claudeFormat) readPrompt(c *chain, text string) {
	name, output := commandName.FindStringSubmatch(text), localOutput.FindStringSubmatch(text)
	switch {
	case strings.HasPrefix(text, "[Request interrupted by user"):
		c.end("", true)
	case strings.HasPrefix(text, "<task-notification>"):
		c.begin()
	case output != nil:
		c.say(thread.TextPart, colours.ReplaceAllString(output[1], ""))
		c.end("", false)
	case name != nil && strings.HasPrefix(text, "<command-"):
		args := append(commandArgs.FindStringSubmatch(text), "", "")[1]
		c.prompt(strings.TrimSpace(name[1] + " " + args))
	default:
		c.prompt(text)
	}
}

func (f claudeFormat) readSystem(c *chain, record gjson.Result) {
	switch subtype := record.Get("subtype").Str; {
	case subtype == "turn_duration" && record.Get("pendingBackgroundAgentCount").Int() == 0:
		c.end("", false)
	case subtype == "local_command":
		f.readPrompt(c, record.Get("content").Str)
	case record.Get("preventContinuation").Bool(): // a hook has refused the prompt
		c.begin()
		c.say(thread.TextPart, record.Get("content").Str)
		c.end("", false)
	}
}

func (claudeFormat) noteEffect(c *chain, call thread.Part, result gjson.Result) {
	input := gjson.ParseBytes(call.Input)
	switch call.ToolName {
	case "Write", "Edit", "NotebookEdit":
		c.noteFile(cmp.Or(input.Get("file_path").Str, input.Get("notebook_path").Str))
	case "TodoWrite":
		c.todos = readTodos(input.Get("todos"), "content")
		c.taskIDs = make([]string, len(c.todos))
	case "TaskCreate":
		c.todos = append(slices.Clip(c.todos), thread.Todo{Content: input.Get("subject").Str, Status: "pending"})
		c.taskIDs = append(c.taskIDs, result.Get("task.id").String())
	case "TaskUpdate":
		index, status := slices.Index(c.taskIDs, input.Get("taskId").String()), input.Get("status").Str
		if c.todos = slices.Clone(c.todos); index >= 0 && status == "deleted" {
			c.todos, c.taskIDs = slices.Delete(c.todos, index, index+1), slices.Delete(c.taskIDs, index, index+1)
		} else if index >= 0 {
			c.todos[index] = thread.Todo{Content: cmp.Or(input.Get("subject").Str, c.todos[index].Content), Status: cmp.Or(status, c.todos[index].Status)}
		}
	}
}

func (claudeFormat) isSubagent(call thread.Part) bool {
	return call.ToolName == "Agent" || call.ToolName == "Task"
}

func (f claudeFormat) awaitsSubagent(call thread.Part) bool { return f.isSubagent(call) }

func (claudeFormat) asksQuestion(tool string) bool { return tool == "AskUserQuestion" }

func (claudeFormat) subagentFile(t *transcripts, call thread.Part) string {
	const suffix = ".meta.json"
	for _, path := range glob(globEscaper.Replace(strings.TrimSuffix(t.main.path, ".jsonl")) + "/subagents/*" + suffix) {
		if about, err := os.ReadFile(path); err == nil && gjson.GetBytes(about, "toolUseId").Str == call.ToolCallID {
			return strings.TrimSuffix(path, suffix) + ".jsonl"
		}
	}
	return ""
}
