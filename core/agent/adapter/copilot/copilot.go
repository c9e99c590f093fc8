// Package copilot is the adapter of GitHub Copilot CLI.
package copilot

import (
	"cmp"
	"encoding/json"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
)

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter {
	f := &format{setup: setup, edits: adapter.PendingEdits{}, subagents: map[string]string{}}
	return adapter.NewCodingAgent(setup, f)
}

// format reads the hooks, and the transcripts in session-state/SESSION/events.jsonl of the config directory. Copilot
// ships their schema as session-events.schema.json. One transcript has the subagents' records too.
type format struct {
	setup    adapter.Setup
	requests adapter.Requests
	edits    adapter.PendingEdits
	// subagents has the id of the call that has started each, by the subagent's id.
	subagents map[string]string
	// isLastStep says that the main agent's latest response calls no tool.
	isLastStep bool
}

func (f *format) Requests() adapter.Requests { return f.requests }

// ReadHook finds the transcript by the session's id, because only the hooks at a turn's end give its path.
func (f *format) ReadHook(payload gjson.Result) adapter.Hook {
	if payload.Get("hook_event_name").Str != "UserPromptSubmit" || payload.Get("agent_id").Exists() {
		return adapter.Hook{}
	}
	path := filepath.Join(f.setup.ConfigDir, "session-state", payload.Get("session_id").Str, "events.jsonl")
	return adapter.Hook{Signal: event.PromptSubmitted{}, Transcript: path}
}

func (f *format) SubagentTranscript(adapter.SubagentCall) string { return "" }

func (f *format) ReadRecord(line gjson.Result) []event.Record {
	kind := line.Get("type").Str
	data := line.Get("data")
	f.followRequests(kind, data)
	subagent := line.Get("agentId").Str
	switch {
	case subagent == "":
		return append(f.readMessage(kind, data), f.readProgress(kind, data)...)
	case kind == "subagent.started":
		f.subagents[subagent] = data.Get("toolCallId").Str
		return []event.Record{event.SubagentStarted{CallID: f.subagents[subagent]}}
	case kind == "subagent.completed", kind == "subagent.failed":
		return adapter.OfSubagent(f.subagents[subagent], event.TurnEnded{})
	default:
		return adapter.OfSubagent(f.subagents[subagent], f.readMessage(kind, data)...)
	}
}

// followRequests takes a question from its tool call, because no record of its own is written.
func (f *format) followRequests(kind string, data gjson.Result) {
	callID := data.Get("toolCallId").Str
	switch kind {
	case "permission.requested":
		callID = data.Get("permissionRequest.toolCallId").Str
		f.requests.Open(adapter.Request{ID: data.Get("requestId").Str, Kind: event.Permission, CallID: callID})
	case "permission.completed":
		f.requests.Close(data.Get("requestId").Str)
	case "tool.execution_start":
		if name := data.Get("toolName").Str; name == "ask_user" || name == "exit_plan_mode" {
			f.requests.Open(adapter.Request{ID: callID, Kind: event.Question, CallID: callID})
		}
	case "tool.execution_complete":
		f.requests.Close(callID)
	case "abort":
		f.requests = nil
	}
}

// readProgress follows the main agent. What Copilot calls a turn is one response and its tool calls.
func (f *format) readProgress(kind string, data gjson.Result) []event.Record {
	switch kind {
	case "assistant.turn_start":
		f.isLastStep = false
		return []event.Record{event.WorkBegan{}}
	case "assistant.message":
		f.isLastStep = len(data.Get("toolRequests").Array()) == 0
	case "assistant.turn_end":
		if f.isLastStep {
			return []event.Record{event.TurnEnded{}}
		}
	case "session.task_complete":
		return []event.Record{event.TurnEnded{}}
	case "abort":
		return []event.Record{event.TurnEnded{Aborted: true}}
	case "session.error":
		return []event.Record{event.TurnEnded{Failure: data.Get("message").Str}}
	}
	return nil
}

func (f *format) readMessage(kind string, data gjson.Result) []event.Record {
	switch kind {
	case "user.message":
		return []event.Record{event.PromptRecorded{Text: data.Get("content").Str}}
	case "assistant.message":
		records := []event.Record{
			event.Reasoned{Text: data.Get("reasoningText").Str},
			event.Said{Text: data.Get("content").Str},
		}
		for _, request := range data.Get("toolRequests").Array() {
			records = append(records, f.readCall(request))
		}
		return records
	case "tool.execution_complete":
		return f.readResult(data)
	default:
		return nil
	}
}

func (f *format) readCall(request gjson.Result) event.ToolCalled {
	name := request.Get("name").Str
	call := event.ToolCalled{
		CallID:         request.Get("toolCallId").Str,
		Name:           name,
		Input:          json.RawMessage(request.Get("arguments").Raw),
		AwaitsSubagent: name == "task" || name == "read_agent",
	}
	if name == "create" || name == "edit" {
		f.edits[call.CallID] = request.Get("arguments.path").Str
	}
	return call
}

func (f *format) readResult(data gjson.Result) []event.Record {
	result := event.ToolReturned{
		CallID:  data.Get("toolCallId").Str,
		Output:  cmp.Or(data.Get("result.content").Str, data.Get("error.message").Str),
		IsError: !data.Get("success").Bool() || data.Get("shellExecution.exitCode").Int() != 0,
	}
	return f.edits.Finish(result, f.setup)
}
