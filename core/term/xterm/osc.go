package xterm

import (
	"bytes"
	"encoding/base64"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const maxTitleBytes = 4096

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

// Details implements term.Emulator.
func (t *Terminal) Details() screen.Details {
	return screen.Details{
		Bells:       t.bells,
		Clipboard:   t.clipboard,
		Marks:       t.keptMarks(),
		Status:      append([]screen.Status{}, t.status...),
		Modes:       t.Modes(),
		CursorShape: t.cursorShapeName(),
	}
}
