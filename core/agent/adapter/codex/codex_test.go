package codex

import (
	"fmt"
	"os"
	"path/filepath"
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
