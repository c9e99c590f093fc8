package claude

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// format reads the hooks, and the transcripts in projects/DIRECTORY/SESSION.jsonl of the config directory.
type format struct {
	setup adapter.Setup
	// running has the calls without a result, by their ids.
	running map[string]event.ToolCalled
	plan    plan
	display display
}

func newFormat(setup adapter.Setup) *format {
	return &format{setup: setup, running: map[string]event.ToolCalled{}}
}

// ReadHook tells a question from a permission, for which Claude Code has the same hook.
func (f *format) ReadHook(payload gjson.Result) adapter.Hook {
	hook := adapter.ReadCommonHook(payload)
	if payload.Get("hook_event_name").Str == "MessageDisplay" && !payload.Get("agent_id").Exists() {
		hook.Signal = f.display.add(payload)
	}
	request, isRequest := hook.Signal.(event.PermissionRequested)
	if isRequest && request.ToolName == "AskUserQuestion" {
		request.Kind = event.Question
		hook.Signal = request
	}
	return hook
}

// SubagentTranscript looks in SESSION/subagents, where a file beside each transcript names its call.
func (f *format) SubagentTranscript(call adapter.SubagentCall) string {
	const suffix = ".meta.json"
	sessionDir := strings.TrimSuffix(call.MainTranscript, ".jsonl")
	for _, path := range adapter.Glob(sessionDir, "subagents/*"+suffix) {
		if about, err := os.ReadFile(path); err == nil && gjson.GetBytes(about, "toolUseId").Str == call.ID {
			return strings.TrimSuffix(path, suffix) + ".jsonl"
		}
	}
	return ""
}

func (f *format) ReadRecord(line gjson.Result) []event.Record {
	switch line.Get("type").Str {
	case "user":
		return f.readUser(line)
	case "assistant":
		return f.readAssistant(line)
	case "system":
		return readSystem(line)
	case "attachment":
		// A prompt that comes during a tool call is attached to the same turn.
		if line.Get("attachment.commandMode").Str == "prompt" {
			return []event.Record{event.PromptRecorded{Text: wire.TextOf(line.Get("attachment.prompt"))}}
		}
	case "ai-title":
		return []event.Record{event.TitleChanged{Title: line.Get("aiTitle").Str}}
	}
	return nil
}

// fillerReply is what Claude Code puts at the end of a turn that was cut short, when it resumes the conversation.
const fillerReply = "No response requested."

func (f *format) readAssistant(line gjson.Result) []event.Record {
	content := line.Get("message.content")
	if line.Get("isApiErrorMessage").Bool() {
		status := int(line.Get("apiErrorStatus").Int())
		return []event.Record{event.TurnEnded{Failure: wire.TextOf(content), HTTPStatus: status}}
	}
	if line.Get("message.model").Str == "<synthetic>" && wire.TextOf(content) == fillerReply {
		return nil
	}
	var records []event.Record
	for _, block := range content.Array() {
		switch {
		case block.Get("type").Str == "tool_use":
			records = append(records, f.readCall(block))
		case block.Get("text").Exists():
			records = append(records, event.Said{Text: block.Get("text").Str})
		case block.Get("thinking").Exists():
			records = append(records, event.Reasoned{Text: block.Get("thinking").Str})
		}
	}
	// A subagent's transcript has no other record of its end.
	if line.Get("agentId").Exists() && line.Get("message.stop_reason").Str == "end_turn" {
		records = append(records, event.TurnEnded{})
	}
	return records
}

func (f *format) readCall(block gjson.Result) event.ToolCalled {
	name := block.Get("name").Str
	isSubagent := name == "Agent" || name == "Task"
	call := event.ToolCalled{
		CallID:         block.Get("id").Str,
		Name:           name,
		Input:          json.RawMessage(block.Get("input").Raw),
		StartsSubagent: isSubagent,
		AwaitsSubagent: isSubagent,
	}
	f.running[call.CallID] = call
	return call
}

// readUser reads a line in the user's role, which is also how the results of tools come back.
func (f *format) readUser(line gjson.Result) []event.Record {
	content := line.Get("message.content")
	var records []event.Record
	for _, block := range content.Get(`#(type=="tool_result")#`).Array() {
		records = append(records, f.readResult(block, line.Get("toolUseResult"))...)
	}
	isInjected := line.Get("isMeta").Bool() || line.Get("isCompactSummary").Bool()
	if len(records) > 0 || isInjected {
		return records
	}
	// A line that starts a turn of the model's has an origin.
	return readUserText(wire.TextOf(content), line.Get("turnOrigin").Exists())
}

func (f *format) readResult(block, details gjson.Result) []event.Record {
	result := event.ToolReturned{
		CallID:  block.Get("tool_use_id").Str,
		Output:  wire.TextOf(block.Get("content")),
		IsError: block.Get("is_error").Bool(),
	}
	call := f.running[result.CallID]
	delete(f.running, result.CallID)
	if result.IsError {
		return []event.Record{result}
	}
	return append([]event.Record{result}, f.effectOf(call, details)...)
}

// effectOf returns what a call that has succeeded has done to the files or to the plan.
func (f *format) effectOf(call event.ToolCalled, details gjson.Result) []event.Record {
	input := gjson.ParseBytes(call.Input)
	switch call.Name {
	case "Write", "Edit":
		return []event.Record{f.setup.FileChanged(input.Get("file_path").Str)}
	case "NotebookEdit":
		return []event.Record{f.setup.FileChanged(input.Get("notebook_path").Str)}
	case "TodoWrite":
		f.plan.replace(adapter.ReadTodos(input.Get("todos"), "content"))
	case "TaskCreate":
		f.plan.add(details.Get("task.id").String(), input.Get("subject").Str)
	case "TaskUpdate":
		f.plan.update(input.Get("taskId").String(), input.Get("subject").Str, input.Get("status").Str)
	default:
		return nil
	}
	return []event.Record{event.TodosChanged{Todos: f.plan.todos()}}
}

func readSystem(line gjson.Result) []event.Record {
	subtype := line.Get("subtype").Str
	switch {
	case subtype == "turn_duration" && line.Get("pendingBackgroundAgentCount").Int() == 0:
		return []event.Record{event.TurnEnded{}}
	case subtype == "local_command":
		return readUserText(line.Get("content").Str, false)
	case line.Get("preventContinuation").Bool(): // A hook has refused the prompt.
		reason := event.Said{Text: line.Get("content").Str}
		return []event.Record{event.WorkBegan{}, reason, event.TurnEnded{Blocked: true}}
	default:
		return nil
	}
}
