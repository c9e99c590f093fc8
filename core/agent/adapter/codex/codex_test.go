package codex

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
)

// These tests have what the recorded sessions in core/agent/testdata do not.

func completed(item string) gjson.Result {
	return gjson.Parse(`{"type": "event_msg", "payload": {"type": "item_completed", "item": ` + item + `}}`)
}

func TestACallFailsByItsItemOrByItsOutput(t *testing.T) {
	for _, c := range []struct {
		status, output string
		isError        bool
	}{
		{"completed", "fine", false},
		{"completed", "the log says: unsupported call", false},
		{"failed", "fine", true},
		{"declined", "fine", true},
		{"completed", "Command blocked by PreToolUse hook: no", true},
		{"completed", "Wall time: 1 s\naborted by user", true},
	} {
		f := newFormat(adapter.Setup{})
		f.ReadRecord(completed(`{"type": "CommandExecution", "id": "c", "status": "` + c.status + `"}`))
		payload := fmt.Sprintf(`{"type": "custom_tool_call_output", "call_id": "c", "output": %q}`, c.output)
		records := f.ReadRecord(gjson.Parse(`{"type": "response_item", "payload": ` + payload + `}`))
		if want := (event.ToolReturned{CallID: "c", Output: c.output, IsError: c.isError}); records[0] != want {
			t.Errorf("%+v is read as %+v", c, records)
		}
	}
}

func TestAPatchWritesAndDeletesFiles(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "new.txt"), []byte("abc"), 0o600); err != nil {
		t.Fatal(err)
	}
	patch := fmt.Sprintf(`{"type": "FileChange", "changes": {%q: {}, "old.txt": {}}}`, filepath.Join(dir, "new.txt"))
	records := newFormat(adapter.Setup{Dir: dir}).ReadRecord(completed(patch))
	written := records[0].(event.FileChanged)
	if written.Name != "new.txt" || written.File.Size != 3 || records[1] != (event.FileChanged{Name: "old.txt"}) {
		t.Errorf("the patch is read as %+v", records)
	}
}

func TestAnErrorsStatusIsReadInEachOfItsForms(t *testing.T) {
	for failure, want := range map[string]int{
		`{"codex_error_info": {"http_connection_failed": {"http_status_code": 529}}}`: 529,
		`{"codex_error_info": "internal_server_error"}`:                               500,
		`{"codex_error_info": "other", "message": "{\"error\": {}}"}`:                 400,
		`{"codex_error_info": "other", "message": "no"}`:                              0,
	} {
		if got := httpStatus(gjson.Parse(failure)); got != want {
			t.Errorf("%s has the status %d", failure, got)
		}
	}
}

func TestAReplyIsFollowedOnTheScreenWhileItScrolls(t *testing.T) {
	const writing = "||› Ask Codex|  esc to interrupt"
	var reply shownReply
	for _, c := range []struct{ screen, want string }{
		{"• earlier|› go|• Working (esc to interrupt)||› Ask Codex|  ? for shortcuts", ""},
		{"• earlier|› go|  on" + writing, ""},
		{"• earlier|› go|• Ran ls|• a|  • b" + writing, "a|• b"},
		{"› go|• a|  • b|  c|  d" + writing, "a|• b|c|d"},
		{"› go|  • b|  c|  d|  e" + writing, "a|• b|c|d|e"},
		{"› go|  w|  x|  y|  z" + writing, "a|• b|c|d|e|[…]|w|x|y|z"},
		{"› go|  w|  x|  y|  z" + writing, "a|• b|c|d|e|[…]|w|x|y|z"},
	} {
		if got := reply.read(strings.Split(c.screen, "|")); got != strings.ReplaceAll(c.want, "|", "\n") {
			t.Errorf("%s is read as %q", c.screen, got)
		}
	}
}
