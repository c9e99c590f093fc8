package codex

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// format reads the hooks, and the transcripts in sessions/YEAR/MONTH/DAY/rollout-TIME-THREAD.jsonl of the config
// directory.
type format struct {
	setup adapter.Setup
	// plans has the input of each call of update_plan without a result, by the call's id.
	plans map[string]json.RawMessage
	// failed has the ids of the calls that have been marked as failed ahead of their output.
	failed map[string]bool
}

func newFormat(setup adapter.Setup) *format {
	return &format{setup: setup, plans: map[string]json.RawMessage{}, failed: map[string]bool{}}
}

func (f *format) ReadHook(payload gjson.Result) adapter.Hook { return adapter.ReadCommonHook(payload) }

// SubagentTranscript looks for the thread that the call's output names.
func (f *format) SubagentTranscript(call adapter.SubagentCall) string {
	thread := gjson.Get(call.Output, "agent_id").Str
	if thread == "" {
		return ""
	}
	for _, path := range f.setup.Transcripts() {
		if strings.HasSuffix(path, thread+".jsonl") {
			return path
		}
	}
	return ""
}

func (f *format) ReadRecord(line gjson.Result) []event.Record {
	payload := line.Get("payload")
	switch line.Get("type").Str + " " + payload.Get("type").Str {
	case "event_msg task_started":
		return []event.Record{event.WorkBegan{}}
	case "event_msg task_complete":
		failure := payload.Get("error")
		return []event.Record{event.TurnEnded{Failure: failure.Get("message").Str, HTTPStatus: httpStatus(failure)}}
	case "event_msg turn_aborted":
		return []event.Record{event.TurnEnded{Aborted: true}}
	case "event_msg item_completed":
		return f.readItem(payload.Get("item"))
	case "response_item reasoning":
		return []event.Record{event.Reasoned{Text: wire.TextOf(payload.Get("summary"))}}
	case "response_item function_call", "response_item custom_tool_call":
		return []event.Record{f.readCall(payload)}
	case "response_item function_call_output", "response_item custom_tool_call_output":
		return f.readResult(payload)
	default:
		return nil
	}
}

// namedStatuses are those for which Codex records a name instead of the number.
var namedStatuses = map[string]int{
	"bad_request":           http.StatusBadRequest,
	"unauthorized":          http.StatusUnauthorized,
	"rate_limit_exceeded":   http.StatusTooManyRequests,
	"internal_server_error": http.StatusInternalServerError,
	"server_overloaded":     http.StatusServiceUnavailable,
}

// httpStatus returns the status of a turn's error, or 0.
func httpStatus(failure gjson.Result) int {
	// Only for a bad request is the message the response's own body.
	if message := failure.Get("message").Str; gjson.Valid(message) && gjson.Get(message, "error").Exists() {
		return http.StatusBadRequest
	}
	info := failure.Get("codex_error_info")
	return cmp.Or(int(info.Get("*.http_status_code").Int()), namedStatuses[info.Str])
}

// readItem is where the messages are taken from. Among the response items, injected context looks like a prompt.
func (f *format) readItem(item gjson.Result) []event.Record {
	kind := item.Get("type").Str
	status := item.Get("status").Str
	var records []event.Record
	switch {
	case kind == "UserMessage":
		records = append(records, event.PromptRecorded{Text: wire.TextOf(item.Get("content"))})
	case kind == "AgentMessage":
		records = append(records, event.Said{Text: wire.TextOf(item.Get("content"))})
	case kind == "Plan":
		records = append(records, event.PlanProposed{Text: strings.TrimSpace(item.Get("text").Str)})
	case item.Get("source").Str == "user_shell":
		records = append(records,
			event.PromptRecorded{Text: "!" + item.Get("command|@reverse|0").Str},
			event.CommandPrinted{Text: strings.TrimRight(item.Get("aggregated_output").Str, "\n")})
	case status == "failed" || status == "declined":
		f.failed[item.Get("id").Str] = true
	case kind == "FileChange":
		for path := range item.Get("changes").ForEach {
			records = append(records, f.setup.FileChanged(path.Str))
		}
	}
	return records
}

func (f *format) readCall(payload gjson.Result) event.ToolCalled {
	name := payload.Get("name").Str
	call := event.ToolCalled{
		CallID:         payload.Get("call_id").Str,
		Name:           name,
		Input:          json.RawMessage(cmp.Or(payload.Get("arguments").Str, payload.Get("input").Str)),
		StartsSubagent: name == "spawn_agent",
		AwaitsSubagent: name == "spawn_agent" || name == "wait_agent",
	}
	if name == "update_plan" {
		f.plans[call.CallID] = call.Input
	}
	return call
}

// refusal finds the output of a call that a hook has blocked or that Codex cannot run, which has no item to say so.
var refusal = regexp.MustCompile(
	`^(.*blocked by PreToolUse hook|unsupported call|failed to parse|approval policy is|\w+ failed: )|aborted by user$`)

func (f *format) readResult(payload gjson.Result) []event.Record {
	id := payload.Get("call_id").Str
	output := wire.TextOf(payload.Get("output"))
	result := event.ToolReturned{CallID: id, Output: output, IsError: f.failed[id] || refusal.MatchString(output)}
	plan, isPlan := f.plans[id]
	delete(f.failed, id)
	delete(f.plans, id)
	if !isPlan || result.IsError {
		return []event.Record{result}
	}
	return []event.Record{result, event.TodosChanged{Todos: adapter.ReadTodos(gjson.GetBytes(plan, "plan"), "step")}}
}
