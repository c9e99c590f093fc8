// Package opencode is the adapter of OpenCode.
package opencode

import (
	"cmp"
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
)

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter {
	f := &format{setup: setup, sessions: map[string]*session{}, roles: map[string]string{}, read: map[string]bool{}}
	return adapter.NewCodingAgent(setup, f)
}

// format reads the events of OpenCode's bus, which the profile's plugin logs as hooks. There is no transcript to
// follow, because OpenCode keeps its sessions in a database.
type format struct {
	setup    adapter.Setup
	requests adapter.Requests
	sessions map[string]*session
	// roles has the role of each message, by its id.
	roles map[string]string
	// read has the ids of the prompts, texts, calls and results that have been translated. A part is sent again
	// with each change.
	read map[string]bool
}

// session is the main agent's or a subagent's.
type session struct {
	isSubagent bool
	// callID is that of the call that has started a subagent.
	callID  string
	working bool
	// latestMessage is an id.
	latestMessage string
	// end is how the turn will have ended if the session goes idle now.
	end event.TurnEnded
}

func (f *format) Requests() adapter.Requests { return f.requests }

func (f *format) ReadRecord(gjson.Result) []event.Record { return nil }

func (f *format) SubagentTranscript(adapter.SubagentCall) string { return "" }

func (f *format) ReadHook(payload gjson.Result) adapter.Hook {
	name := payload.Get("hook_event_name").Str
	from := f.session(payload.Get("sessionID").Str)
	f.followRequests(name, payload, from)
	wasWorking := from.working
	records := f.readEvent(name, payload, from)
	switch {
	case from.isSubagent:
		return adapter.Hook{Records: adapter.OfSubagent(from.callID, records...)}
	case from.working && !wasWorking:
		return adapter.Hook{Signal: event.PromptSubmitted{}, Records: records}
	default:
		return adapter.Hook{Records: records}
	}
}

func (f *format) session(id string) *session {
	if f.sessions[id] == nil {
		f.sessions[id] = &session{}
	}
	return f.sessions[id]
}

// followRequests notes a refusal, which ends the turn unless another step follows.
func (f *format) followRequests(name string, payload gjson.Result, from *session) {
	request := adapter.Request{ID: payload.Get("id").Str, CallID: payload.Get("tool.callID").Str}
	switch name {
	case "permission.asked":
		request.Kind = event.Permission
		f.requests.Open(request)
	case "question.asked":
		request.Kind = event.Question
		f.requests.Open(request)
	case "permission.replied", "question.replied", "question.rejected":
		f.requests.Close(payload.Get("requestID").Str)
		from.end.Aborted = name == "question.rejected" || payload.Get("reply").Str == "reject"
	}
}

func (f *format) readEvent(name string, payload gjson.Result, from *session) []event.Record {
	switch name {
	case "session.created", "session.updated":
		from.isSubagent = payload.Get("info.parentID").Exists()
		if !from.isSubagent {
			return []event.Record{event.TitleChanged{Title: payload.Get("info.title").Str}}
		}
	case "session.status":
		return f.readStatus(payload.Get("status.type").Str, from)
	case "session.error":
		from.end = readError(payload.Get("error"))
		return f.readStatus("idle", from)
	case "message.updated":
		f.followMessage(payload.Get("info"), from)
	case "message.part.updated":
		return f.readPart(payload.Get("part"), from)
	case "todo.updated":
		return []event.Record{event.TodosChanged{Todos: adapter.ReadTodos(payload.Get("todos"), "content")}}
	case "file.edited":
		return []event.Record{f.setup.FileChanged(payload.Get("file").Str)}
	}
	return nil
}

// followMessage notes an error that only the message has, as after an interrupt before the model has answered.
func (f *format) followMessage(message gjson.Result, from *session) {
	id := message.Get("id").Str
	if f.roles[id] == "" {
		from.latestMessage = id
	}
	f.roles[id] = message.Get("role").Str
	if failure := message.Get("error"); failure.Exists() && id == from.latestMessage {
		from.end = readError(failure)
	}
}

func (f *format) readStatus(status string, of *session) []event.Record {
	wasWorking := of.working
	of.working = status != "idle"
	switch {
	case of.working == wasWorking:
		return nil
	case of.working:
		of.end = event.TurnEnded{}
		return []event.Record{event.WorkBegan{}}
	case !of.isSubagent:
		f.requests = nil
	}
	return []event.Record{of.end}
}

func readError(failure gjson.Result) event.TurnEnded {
	name := failure.Get("name").Str
	if name == "MessageAbortedError" {
		return event.TurnEnded{Aborted: true}
	}
	return event.TurnEnded{Failure: cmp.Or(failure.Get("data.message").Str, name, "see the screen")}
}

func (f *format) readPart(part gjson.Result, from *session) []event.Record {
	kind := part.Get("type").Str
	text := part.Get("text").Str
	id := part.Get("id").Str
	messageID := part.Get("messageID").Str
	switch {
	case kind == "step-start":
		from.end = event.TurnEnded{}
	case kind == "tool":
		return f.readTool(part)
	case f.roles[messageID] == "user":
		if kind == "text" && !part.Get("synthetic").Bool() && !f.read[messageID] {
			f.read[messageID] = true
			return append(f.readStatus("busy", from), event.PromptRecorded{Text: text})
		}
	case !part.Get("time.end").Exists() || f.read[id]:
		// The part is still being written, or has been read.
	case kind == "text":
		f.read[id] = true
		return []event.Record{event.Said{Text: text}}
	case kind == "reasoning":
		f.read[id] = true
		return []event.Record{event.Reasoned{Text: text}}
	}
	return nil
}

// readTool waits until a call is no longer pending, because only then it has its input.
func (f *format) readTool(part gjson.Result) []event.Record {
	id := part.Get("id").Str
	callID := part.Get("callID").Str
	name := part.Get("tool").Str
	state := part.Get("state")
	status := state.Get("status").Str
	if status == "pending" {
		return nil
	}
	var records []event.Record
	if !f.read["call "+id] {
		f.read["call "+id] = true
		input := json.RawMessage(state.Get("input").Raw)
		call := event.ToolCalled{CallID: callID, Name: name, Input: input, AwaitsSubagent: name == "task"}
		records = append(records, call)
	}
	child := state.Get("metadata.sessionId").Str
	if name == "task" && child != "" && !f.read["subagent "+callID] {
		f.read["subagent "+callID] = true
		f.session(child).isSubagent = true
		f.session(child).callID = callID
		records = append(records, event.SubagentStarted{CallID: callID})
	}
	if status != "running" && !f.read["result "+id] {
		f.read["result "+id] = true
		records = append(records, event.ToolReturned{
			CallID:  callID,
			Output:  cmp.Or(state.Get("output").Str, state.Get("error").Str),
			IsError: status == "error" || state.Get("metadata.exit").Int() != 0,
		})
	}
	return records
}
