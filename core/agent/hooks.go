package agent

import (
	"encoding/json"
	"io"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	hookLogVariable = "TUIHARNESS_HOOK_LOG"
	hookLogName     = "hooks.jsonl"
	// hookCommand is the same for every launch, so tests can share a config directory, and it does nothing
	// outside a test. dd makes one write of each record, so that parallel hooks do not mix theirs.
	hookCommand = `[ -z "$` + hookLogVariable + `" ] || { cat; echo; } | dd obs=16777216 2>/dev/null >> "$` + hookLogVariable + `"`
	// filePoll is how often files are read while something is awaited in them.
	filePoll = 10 * time.Millisecond
)

func hookSettings(events []string) table {
	hooks := table{}
	for _, event := range events {
		hooks[event] = []any{table{"hooks": []any{table{"type": "command", "command": hookCommand}}}}
	}
	return table{"hooks": hooks}
}

// tail reads the lines that are added to a file, which need not exist yet.
type tail struct {
	path    string
	offset  int64
	partial string
}

func (t *tail) lines() (lines []string) {
	if info, err := os.Stat(t.path); err != nil || !info.Mode().IsRegular() || info.Size() <= t.offset {
		return nil
	}
	file, err := os.Open(t.path)
	if err != nil {
		return nil
	}
	defer file.Close()
	added, _ := io.ReadAll(io.NewSectionReader(file, t.offset, 1<<62)) // what was not read is tried again
	t.offset += int64(len(added))
	text := t.partial + string(added)
	whole := strings.LastIndexByte(text, '\n') + 1
	t.partial = strings.Clone(text[whole:])
	return strings.FieldsFunc(text[:whole], func(char rune) bool { return char == '\n' })
}

// records returns the new lines that are JSON objects. Each has its own memory, as few are kept.
func (t *tail) records() (records []gjson.Result) {
	for _, line := range t.lines() {
		if record := gjson.Parse(strings.Clone(line)); record.IsObject() && gjson.Valid(line) {
			records = append(records, record)
		}
	}
	return records
}

// hookLog is what our hooks have recorded.
type hookLog struct {
	tail
	events []json.RawMessage
	// prompts counts those that the main agent has taken.
	prompts int
	// asked is the tool of a permission request that nothing has followed yet, and requests counts them.
	asked    string
	requests int
	// lastCall is the id of the latest tool call.
	lastCall string
	// lastReply is from the latest Stop since a prompt.
	lastReply  string
	transcript string
}

// read reports whether there was anything new.
func (h *hookLog) read() bool {
	records := h.records()
	for _, record := range records {
		h.events = append(h.events, json.RawMessage(record.Raw))
		name, ofSubagent := record.Get("hook_event_name").Str, record.Get("agent_id").Exists()
		if path := record.Get("transcript_path").Str; path != "" && !ofSubagent && name != "SessionEnd" {
			h.transcript = path
		}
		switch {
		case name == "PermissionRequest":
			h.asked, h.requests = record.Get("tool_name").Str, h.requests+1
		case name == "PreToolUse":
			h.lastCall = record.Get("tool_use_id").Str
		case ofSubagent:
		case name == "UserPromptSubmit":
			h.prompts, h.asked, h.lastReply = h.prompts+1, "", ""
		case name == "Stop":
			h.asked, h.lastReply = "", record.Get("last_assistant_message").Str
		}
	}
	return len(records) > 0
}
