package xterm

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	maxTitleBytes    = 4096
	maxStatusBytes   = 8192
	maxStatusRecords = 64
)

var semicolon = []byte(";")

// OSC performs an operating system command.
func (t *Terminal) OSC(data []byte, terminator string) {
	t.repeatable = 0
	number, argument, _ := bytes.Cut(data, semicolon)
	switch string(number) {
	case "0", "2": // the window title
		t.title = validText(argument[:min(len(argument), maxTitleBytes)])
	case "8":
		t.setLink(argument)
	case "52":
		t.useClipboard(argument, terminator)
	case "133":
		t.addMark(string(argument))
	case "7501":
		t.recordStatus(string(argument))
	default:
		for _, query := range t.colors.Perform(number, argument) {
			t.reply("\x1b]%s%s", query.Reply(t.theme), terminator)
		}
	}
}

func validText(text []byte) string { return strings.ToValidUTF8(string(text), "\ufffd") }

// setLink is OSC 8. An empty address ends the link, and so does one that is too long.
func (t *Terminal) setLink(argument []byte) {
	_, uri, _ := bytes.Cut(argument, semicolon)
	t.pen.link = 0
	if len(uri) > 0 && len(uri) <= maxLinkBytes {
		uri = bytes.ToValidUTF8(uri, []byte("\ufffd"))
		t.pen.link = uint16(t.links.intern(uri, t.linksInUse))
	}
}

// useClipboard is OSC 52. A terminal has one clipboard, whichever selection is named. The host's is never touched.
func (t *Terminal) useClipboard(argument []byte, terminator string) {
	selection, content, _ := bytes.Cut(argument, semicolon)
	if string(content) != "?" {
		t.clipboard = decodeBase64(string(content))
		return
	}
	// The reply repeats the selection, so any other characters there would let output type text.
	isSelection := len(bytes.Trim(selection, "cpqs01234567")) == 0
	// A large clipboard is not encoded for a reply that would be dropped.
	if isSelection && len(t.replies) < maxReplyBytes {
		encoded := base64.StdEncoding.EncodeToString([]byte(t.clipboard))
		t.reply("\x1b]52;%s;%s%s", selection, encoded, terminator)
	}
}

// decodeBase64 gives "" for malformed text, which for OSC 52 means to clear the clipboard.
func decodeBase64(encoded string) string {
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil {
		return ""
	}
	return validText(decoded)
}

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

// Details implements term.Emulator.
func (t *Terminal) Details() screen.Details {
	return screen.Details{
		Bells:       t.bells,
		Clipboard:   t.clipboard,
		Marks:       t.Marks(),
		Status:      append([]screen.Status{}, t.status...),
		Modes:       t.Modes(),
		CursorShape: t.cursorShapeName(),
	}
}
