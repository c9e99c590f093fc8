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
	case "0", "2":
		t.title = validText(argument[:min(len(argument), maxTitleBytes)])
	case "4":
		t.paletteColors(string(argument), terminator)
	case "10", "11", "12":
		t.dynamicColors(int(number[1]-'0'), string(argument), terminator)
	case "104":
		t.resetPaletteColors(string(argument))
	case "110", "111", "112":
		delete(t.colors, firstDynamicColor+int(number[2]-'0'))
	case "8":
		t.setLink(argument)
	case "52":
		t.useClipboard(argument, terminator)
	case "133":
		t.addMark(string(argument))
	case "7501":
		t.reportedStatus(string(argument))
	}
}

func validText(text []byte) string { return strings.ToValidUTF8(string(text), "\ufffd") }

func (t *Terminal) setLink(argument []byte) {
	_, uri, _ := bytes.Cut(argument, semicolon)
	if t.pen.link = 0; len(uri) > 0 && len(uri) <= maxLinkBytes {
		t.pen.link = uint16(t.links.intern(bytes.ToValidUTF8(uri, []byte("\ufffd")), t.linksInUse))
	}
}

// useClipboard keeps one clipboard per terminal, whichever selection is named. The host's is never touched.
func (t *Terminal) useClipboard(argument []byte, terminator string) {
	selection, content, _ := bytes.Cut(argument, semicolon)
	switch {
	case string(content) != "?":
		t.clipboard = decodeBase64(string(content))
	case len(t.replies) < maxReplyBytes && len(bytes.Trim(selection, "cpqs01234567")) == 0:
		t.reply("\x1b]52;%s;%s%s", selection, base64.StdEncoding.EncodeToString([]byte(t.clipboard)), terminator)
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

// reportedStatus takes "state=working:app=name:...", or the query without which Claude Code reports nothing.
func (t *Terminal) reportedStatus(argument string) {
	if argument == "?" {
		t.reply("\x1b]7501;?\x1b\\")
		return
	}
	if len(argument) > maxStatusBytes {
		return
	}
	fields := map[string]string{}
	for pair := range strings.SplitSeq(strings.ToValidUTF8(argument, "\ufffd"), ":") {
		key, value, _ := strings.Cut(pair, "=")
		fields[key] = value
	}
	record := screen.Status{ID: fields["id"], State: fields["state"], App: fields["app"], Kind: fields["kind"], Message: decodeBase64(fields["msg"])}
	if record.State == "" {
		return
	}
	var old screen.Status
	if index := slices.IndexFunc(t.status, func(each screen.Status) bool { return each.ID == record.ID }); index >= 0 {
		old = t.status[index]
		t.status = slices.Delete(t.status, index, index+1)
	}
	if record.Starts = old.Starts; record.State == "working" && old.State != "working" {
		record.Starts++
	}
	if record.State != "clear" {
		t.status = pushBounded(t.status, record, maxStatusRecords)
	}
}

// Details implements term.Emulator.
func (t *Terminal) Details() screen.Details {
	return screen.Details{
		Bells:     t.bells,
		Clipboard: t.clipboard,
		Marks:     t.Marks(),
		Status:    append([]screen.Status{}, t.status...),
		Modes:     t.Modes(),
	}
}
