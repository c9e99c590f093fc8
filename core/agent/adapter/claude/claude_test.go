package claude

import (
	"reflect"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

// These tests have what the recorded sessions in core/agent/testdata do not.

func user(text string) string { return `{"type": "user", "message": {"content": "` + text + `"}}` }

func TestRecords(t *testing.T) {
	for _, c := range []struct {
		line string
		want []event.Record
	}{
		{`{"type": "user", "isMeta": true, "message": {"content": "injected"}}`, nil},
		{`{"type": "api-request-blob", "message": {"content": "repeated"}}`, nil},
		{`{"type": "system", "subtype": "turn_duration", "pendingBackgroundAgentCount": 1}`, nil},
		{user("<task-notification>"), []event.Record{event.WorkBegan{}}},
		{
			user("<command-name>/go</command-name><command-args>far</command-args>"),
			[]event.Record{event.PromptRecorded{Text: "/go far"}},
		},
		{
			user(`<bash-stdout>\u001b[1mbold\u001b[0m</bash-stdout>`),
			[]event.Record{event.CommandPrinted{Text: "bold"}, event.TurnEnded{}},
		},
		{
			`{"type": "user", "turnOrigin": "human", "message": {"content":
				"<bash-stdout>&lt;a&gt; &amp;lt;</bash-stdout><bash-stderr>oops\n</bash-stderr>"}}`,
			[]event.Record{event.CommandPrinted{Text: "<a> &lt;\noops"}},
		},
		{user("<bash-input>ls</bash-input>"), []event.Record{event.PromptRecorded{Text: "!ls"}}},
		{
			`{"type": "attachment", "attachment": {"commandMode": "prompt", "prompt": "also"}}`,
			[]event.Record{event.PromptRecorded{Text: "also"}},
		},
		{
			`{"type": "assistant", "message": {"content": [{"thinking": "hm"}, {"text": "so"}]}}`,
			[]event.Record{event.Reasoned{Text: "hm"}, event.Said{Text: "so"}},
		},
	} {
		if got := newFormat(adapter.Setup{}).ReadRecord(gjson.Parse(c.line)); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s is read as %#v", c.line, got)
		}
	}
}

func TestAQuestionIsToldFromAPermission(t *testing.T) {
	payload := gjson.Parse(`{"hook_event_name": "PermissionRequest", "tool_name": "AskUserQuestion"}`)
	got := newFormat(adapter.Setup{}).ReadHook(payload)
	if got.Signal != (event.PermissionRequested{Kind: event.Question, ToolName: "AskUserQuestion"}) {
		t.Errorf("the hook is read as %+v", got)
	}
}

func TestAMessageIsPutTogetherInTheOrderOfItsPieces(t *testing.T) {
	f := newFormat(adapter.Setup{})
	for _, c := range []struct{ fields, want string }{
		{`"message_id": "1", "index": 0, "delta": "a"`, "a"},
		{`"message_id": "1", "index": 2, "delta": "c"`, "a"},
		{`"message_id": "1", "index": 1, "delta": "b"`, "abc"},
		{`"message_id": "2", "index": 0, "delta": "d"`, "d"},
	} {
		got := f.ReadHook(gjson.Parse(`{"hook_event_name": "MessageDisplay", ` + c.fields + `}`))
		if got.Signal != (event.ReplyGrew{Text: c.want}) {
			t.Errorf("%s is read as %+v", c.fields, got)
		}
	}
}

func TestTasksChangeThePlanOneByOne(t *testing.T) {
	f := newFormat(adapter.Setup{})
	var todos []thread.Todo
	for _, c := range []struct{ tool, input, isError, taskID string }{
		{"TaskCreate", `{"subject": "A"}`, "false", "1"},
		{"TaskCreate", `{"subject": "B"}`, "false", "2"},
		{"TaskCreate", `{"subject": "failed"}`, "true", "3"},
		{"TaskUpdate", `{"taskId": "2", "status": "in_progress"}`, "false", "2"},
		{"TaskUpdate", `{"taskId": "1", "status": "deleted"}`, "false", "1"},
		{"TaskUpdate", `{"taskId": "9", "status": "completed"}`, "false", "9"},
	} {
		call := `{"type": "tool_use", "id": "c", "name": "` + c.tool + `", "input": ` + c.input + `}`
		f.ReadRecord(gjson.Parse(`{"type": "assistant", "message": {"content": [` + call + `]}}`))
		result := `{"type": "tool_result", "tool_use_id": "c", "is_error": ` + c.isError + `}`
		details := `"toolUseResult": {"task": {"id": ` + c.taskID + `}}`
		line := `{"type": "user", "message": {"content": [` + result + `]}, ` + details + `}`
		records := f.ReadRecord(gjson.Parse(line))
		if changed, ok := records[len(records)-1].(event.TodosChanged); ok {
			todos = changed.Todos
		}
	}
	if want := []thread.Todo{{Content: "B", Status: "in_progress"}}; !reflect.DeepEqual(todos, want) {
		t.Errorf("the plan is %+v", todos)
	}
}
