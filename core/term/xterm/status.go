package xterm

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// The bounds on OSC 7501. A longer report is ignored, and a further record drops the oldest.
const (
	maxStatusBytes   = 8192
	maxStatusRecords = 64
)

// recordStatus is OSC 7501. It also answers the query "?", because Claude Code reports nothing without that answer.
func (t *Terminal) recordStatus(argument string) {
	if argument == "?" {
		t.reply("\x1b]7501;?\x1b\\")
		return
	}
	if len(argument) > maxStatusBytes {
		return
	}
	record := parseStatus(argument)
	if record.State == "" {
		return
	}
	previous := t.removeStatus(record.ID)
	record.Starts = previous.Starts
	if record.State == "working" && previous.State != "working" {
		record.Starts++
	}
	if record.State != "clear" {
		t.status = pushBounded(t.status, record, maxStatusRecords)
	}
}

// parseStatus reads a report such as "state=working:app=name".
func parseStatus(report string) screen.Status {
	fields := map[string]string{}
	for pair := range strings.SplitSeq(strings.ToValidUTF8(report, "\ufffd"), ":") {
		key, value, _ := strings.Cut(pair, "=")
		fields[key] = value
	}
	return screen.Status{
		ID:      fields["id"],
		State:   fields["state"],
		App:     fields["app"],
		Kind:    fields["kind"],
		Message: decodeBase64(fields["msg"]),
	}
}

// removeStatus takes the record with an id off the list and returns it. It returns the zero Status if there is none.
func (t *Terminal) removeStatus(id string) screen.Status {
	index := slices.IndexFunc(t.status, func(record screen.Status) bool { return record.ID == id })
	if index < 0 {
		return screen.Status{}
	}
	removed := t.status[index]
	t.status = slices.Delete(t.status, index, index+1)
	return removed
}
