package pi

import (
	"cmp"
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// format reads the events that the profile's extension logs, and the transcripts in sessions/DIRECTORY/SESSION.jsonl
// of the config directory. pi's docs/session-format.md describes those.
type format struct {
	setup adapter.Setup
	edits adapter.PendingEdits
}

func (f *format) ReadHook(payload gjson.Result) adapter.Hook {
	hook := adapter.Hook{Transcript: payload.Get("transcript_path").Str}
	switch payload.Get("hook_event_name").Str {
	case "before_agent_start":
		hook.Signal = event.PromptSubmitted{}
	case "ui_prompt_start":
		hook.Signal = event.PermissionRequested{Kind: event.Question}
	}
	return hook
}

// SubagentTranscript finds none, because pi has no subagents of its own.
func (f *format) SubagentTranscript(adapter.SubagentCall) string { return "" }

func (f *format) ReadRecord(line gjson.Result) []event.Record {
	if line.Get("type").Str == "session_info" {
		return []event.Record{event.TitleChanged{Title: line.Get("name").Str}}
	}
	message := line.Get("message")
	switch message.Get("role").Str {
	case "user":
		return []event.Record{event.PromptRecorded{Text: wire.TextOf(message.Get("content"))}}
	case "assistant":
		return append(f.readBlocks(message.Get("content")), readStop(message)...)
	case "toolResult":
		return f.readResult(message)
	case "bashExecution":
		return []event.Record{
			event.PromptRecorded{Text: "!" + message.Get("command").Str},
			event.Said{Text: message.Get("output").Str},
			event.TurnEnded{Aborted: message.Get("cancelled").Bool()},
		}
	default:
		return nil
	}
}

func (f *format) readBlocks(content gjson.Result) []event.Record {
	var records []event.Record
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "text":
			records = append(records, event.Said{Text: block.Get("text").Str})
		case "thinking":
			records = append(records, event.Reasoned{Text: block.Get("thinking").Str})
		case "toolCall":
			records = append(records, f.readCall(block))
		}
	}
	return records
}

func (f *format) readCall(block gjson.Result) event.ToolCalled {
	call := event.ToolCalled{
		CallID: block.Get("id").Str,
		Name:   block.Get("name").Str,
		Input:  json.RawMessage(block.Get("arguments").Raw),
	}
	if call.Name == "write" || call.Name == "edit" {
		f.edits[call.CallID] = block.Get("arguments.path").Str
	}
	return call
}

func readStop(message gjson.Result) []event.Record {
	switch message.Get("stopReason").Str {
	case "toolUse":
		return nil
	case "aborted":
		return []event.Record{event.TurnEnded{Aborted: true}}
	case "error":
		return []event.Record{event.TurnEnded{Failure: cmp.Or(message.Get("errorMessage").Str, "see the screen")}}
	default:
		return []event.Record{event.TurnEnded{}}
	}
}

func (f *format) readResult(message gjson.Result) []event.Record {
	result := event.ToolReturned{
		CallID:  message.Get("toolCallId").Str,
		Output:  wire.TextOf(message.Get("content")),
		IsError: message.Get("isError").Bool(),
	}
	return f.edits.Finish(result, f.setup)
}
