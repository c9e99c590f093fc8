package cast_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/tuiharness/tuiharness/core/cast"
)

// readAll returns the reader, its events, and the error that stopped it before the end, if any did.
func readAll(t *testing.T, recording string) (*cast.Reader, []cast.Event, error) {
	t.Helper()
	reader, err := cast.NewReader(strings.NewReader(recording))
	if err != nil {
		return nil, nil, err
	}
	var events []cast.Event
	for {
		event, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return reader, events, nil
		}
		if err != nil {
			return reader, events, err
		}
		events = append(events, event)
	}
}

func utf16(t *testing.T, text string, order unicode.Endianness) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestEveryFormOfAFileGivesTheSameEvents(t *testing.T) {
	const v2 = header + `[0.1, "o", "日本📦"]
[0.3, "m", "half"]
[1.3, "r", "4x3"]
`
	const v3 = `{"version": 3, "term": {"cols": 10, "rows": 2}}
# A comment.
[0.1, "o", "日本📦"]
[0.2, "m", "half"]
[1, "r", "4x3"]
`
	crlf := strings.ReplaceAll(v2, "\n", "\r\n")
	want := []cast.Event{
		{At: 100 * time.Millisecond, Code: cast.Output, Data: "日本📦"},
		{At: 300 * time.Millisecond, Code: cast.Marker, Data: "half"},
		{At: 1300 * time.Millisecond, Code: cast.Resize, Data: "4x3"},
	}
	for name, recording := range map[string]string{
		"v2":                     v2,
		"v3":                     v3,
		"CRLF":                   crlf,
		"blank lines":            "\n" + strings.ReplaceAll(v2, "\n", "\n \n"),
		"no last line end":       strings.TrimSpace(v2),
		"UTF-8 with a mark":      "\ufeff" + v2,
		"UTF-16 from PowerShell": utf16(t, crlf, unicode.LittleEndian),
		"big-endian UTF-16":      utf16(t, v2, unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			reader, events, err := readAll(t, recording)
			if err != nil || !slices.Equal(events, want) {
				t.Fatalf("got %+v and the error %v, want %+v", events, err, want)
			}
			if reader.Cols != 10 || reader.Rows != 2 || reader.CutShort {
				t.Errorf("got the size %dx%d, cut short: %t", reader.Cols, reader.Rows, reader.CutShort)
			}
		})
	}
}

func TestAFileMayBeCutAnywhereInItsLastEvent(t *testing.T) {
	const whole = header + `[1, "o", "a"]` + "\n"
	const last = `[2, "o", "é\n"]`
	for length := 1; length < len(last); length++ {
		reader, events, err := readAll(t, whole+last[:length])
		if err != nil || len(events) != 1 || !reader.CutShort {
			t.Errorf("%q: got %+v and the error %v, want one event and CutShort", last[:length], events, err)
		}
	}
}

func TestMalformedFiles(t *testing.T) {
	tests := []struct{ name, recording, message string }{
		{"empty", "", "not the header"},
		{"v1", `{"version": 1, "width": 10, "height": 2}`, "not the header"},
		{"cut in the header", `{"version": 2, "width": 10`, "not the header"},
		{"text for an event", header + "hello", "line 2 is not an event"},
		{"too few fields", header + `[1, "o"]`, "line 2 is not an event"},
		{"a time in quotes", header + "\n" + `["1", "o", "a"]`, "line 3 is not an event"},
		{"a number for data", header + `[1, "o", 2]`, "line 2 is not an event"},
		{"cut in the middle", header + `[1, "o` + "\n" + `[2, "o", "b"]`, "line 2 is not an event"},
	}
	for _, test := range tests {
		_, _, err := readAll(t, test.recording)
		if err == nil || !strings.Contains(err.Error(), test.message) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.message)
		}
	}
}
