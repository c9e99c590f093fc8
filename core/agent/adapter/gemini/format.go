package gemini

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// format reads the hooks, and the transcripts in .gemini/tmp/PROJECT/chats/session-TIME-ID.jsonl of the config
// directory.
type format struct {
	setup     adapter.Setup
	sessionID string
	// hasSession says that the SessionStart hook has run.
	hasSession bool
	// requests has only the latest one. Gemini asks for one call at a time, and records no answer.
	requests      adapter.Requests
	notifications int
	// read has the ids of the messages, calls and results that have been translated, and the paths of the subagents'
	// transcripts. A message is written again with each change of its calls.
	read map[string]bool
}

func (f *format) Requests() adapter.Requests { return f.requests }

func (f *format) ReadHook(payload gjson.Result) adapter.Hook {
	var hook adapter.Hook
	switch payload.Get("hook_event_name").Str {
	case "SessionStart":
		f.hasSession = true
		hook.Transcript = payload.Get("transcript_path").Str
	case "BeforeAgent":
		f.sessionID = payload.Get("session_id").Str
		f.requests = nil
		hook.Transcript = payload.Get("transcript_path").Str
		hook.Signal = event.PromptSubmitted{}
	case "AfterAgent":
		// The transcript marks only the end of a turn that was cut short.
		hook.Records = []event.Record{event.TurnEnded{}}
	case "Notification":
		f.notifications++
		request := adapter.Request{ID: strconv.Itoa(f.notifications), Kind: event.Permission}
		if payload.Get("details.type").Str == "ask_user" {
			request.Kind = event.Question
		}
		f.requests = adapter.Requests{request}
	}
	return hook
}

// SubagentTranscript looks in chats/SESSION for a new transcript whose first prompt has that of the call.
func (f *format) SubagentTranscript(call adapter.SubagentCall) string {
	prompt := gjson.GetBytes(call.Input, "prompt").Str
	for _, path := range adapter.Glob(filepath.Join(filepath.Dir(call.MainTranscript), f.sessionID), "*.jsonl") {
		if f.read[path] {
			continue
		}
		content, _ := os.ReadFile(path) // The search is repeated.
		first := gjson.GetBytes(content, `..#(type=="user").content`)
		if first.Exists() && strings.Contains(wire.TextOf(first), prompt) {
			f.read[path] = true
			return path
		}
	}
	return ""
}

func (f *format) ReadRecord(line gjson.Result) []event.Record {
	var records []event.Record
	if id := line.Get("id").Str; !f.read[id] {
		f.read[id] = true
		records = readMessage(line)
	}
	for _, call := range line.Get("toolCalls").Array() {
		records = append(records, f.readCall(call)...)
	}
	return records
}

func readMessage(message gjson.Result) []event.Record {
	text := wire.TextOf(message.Get("content"))
	switch message.Get("type").Str {
	case "user":
		return readPrompt(message.Get("content"))
	case "gemini":
		var records []event.Record
		for _, thought := range message.Get("thoughts").Array() {
			whole := thought.Get("subject").Str + "\n" + thought.Get("description").Str
			records = append(records, event.Reasoned{Text: strings.TrimSpace(whole)})
		}
		return append(records, event.Said{Text: text})
	case "error":
		if strings.HasPrefix(text, "[API Error") {
			return []event.Record{event.TurnEnded{Failure: text}}
		}
	case "info", "warning":
		return readNote(text)
	}
	return nil
}

// readPrompt skips the results of calls, and the context that Gemini writes in the user's role.
func readPrompt(content gjson.Result) []event.Record {
	text := cmp.Or(content.Str, content.Get("0.text").Str)
	if text == "" || strings.HasPrefix(text, "<session_context>") {
		return nil
	}
	return []event.Record{event.PromptRecorded{Text: text}}
}

func readNote(text string) []event.Record {
	switch {
	case text == "Request cancelled.":
		return []event.Record{event.TurnEnded{Aborted: true}}
	case strings.HasPrefix(text, "Agent execution stopped"), strings.HasPrefix(text, "Agent execution blocked"):
		// A hook has done this. One that sends the agent back to work keeps the screen busy, so the end is not taken.
		return []event.Record{event.WorkBegan{}, event.Said{Text: text}, event.TurnEnded{}}
	default:
		return nil
	}
}

func (f *format) readCall(call gjson.Result) []event.Record {
	id := call.Get("id").Str
	name := call.Get("name").Str
	var records []event.Record
	if !f.read["call "+id] {
		f.read["call "+id] = true
		records = append(records, event.ToolCalled{
			CallID:         id,
			Name:           name,
			Input:          json.RawMessage(call.Get("args").Raw),
			StartsSubagent: name == "invoke_agent",
			AwaitsSubagent: name == "invoke_agent",
		})
	}
	if !call.Get("result").IsArray() || f.read["result "+id] {
		return records
	}
	f.read["result "+id] = true
	response := call.Get("result.0.functionResponse.response")
	result := event.ToolReturned{
		CallID:  id,
		Output:  cmp.Or(response.Get("output").Str, response.Get("error").Str),
		IsError: call.Get("status").Str != "success",
	}
	records = append(records, result)
	if result.IsError {
		return records
	}
	return append(records, f.effectOf(name, call.Get("args"))...)
}

// effectOf returns what a call that has succeeded has done.
func (f *format) effectOf(name string, args gjson.Result) []event.Record {
	switch name {
	case "write_file", "replace":
		return []event.Record{f.setup.FileChanged(args.Get("file_path").Str)}
	case "write_todos":
		return []event.Record{event.TodosChanged{Todos: adapter.ReadTodos(args.Get("todos"), "description")}}
	case "complete_task": // This is how a subagent replies.
		reply := cmp.Or(args.Get("result.response").Str, args.Get("@values.0").String())
		return []event.Record{event.Said{Text: reply}, event.TurnEnded{}}
	default:
		return nil
	}
}
