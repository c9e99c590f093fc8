package cast_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/cast"
)

// disk keeps each write apart, and is full after a number of them.
type disk struct {
	writes []string
	room   int
}

func (d *disk) Write(data []byte) (int, error) {
	if len(d.writes) >= d.room {
		return 0, io.ErrShortWrite
	}
	d.writes = append(d.writes, string(data))
	return len(data), nil
}

func TestEachWriteIsOneWholeLine(t *testing.T) {
	file := &disk{room: 10}
	writer := cast.NewWriter(file, cast.Header{Cols: 80, Rows: 24, Term: "xterm"})
	writer.Event(cast.Output, "<a>\x1b\r\n")
	writer.Event(cast.Input, "\xff")
	want := []string{
		`^\{"version":2,"width":80,"height":24,"timestamp":\d{10},"env":\{"TERM":"xterm"\}\}\n$`,
		`^\[\d+\.\d{6},"o","<a>\\u001b\\r\\n"\]\n$`,
		`^\[\d+\.\d{6},"i","\\ufffd"\]\n$`,
	}
	if writer.Err != nil || len(file.writes) != len(want) {
		t.Fatalf("got %q and the error %v", file.writes, writer.Err)
	}
	for index, pattern := range want {
		if !regexp.MustCompile(pattern).MatchString(file.writes[index]) {
			t.Errorf("got %q, want a match of %s", file.writes[index], pattern)
		}
	}
}

func TestNothingIsWrittenAfterAnError(t *testing.T) {
	file := &disk{room: 2}
	writer := cast.NewWriter(file, cast.Header{Cols: 80, Rows: 24, Term: "xterm"})
	writer.Event(cast.Output, "kept")
	writer.Event(cast.Output, "refused")
	file.room = 10
	writer.Event(cast.Output, "after a hole")
	if writer.Err == nil {
		t.Error("the error was forgotten")
	}
	_, events, err := readAll(t, strings.Join(file.writes, ""))
	if err != nil || len(events) != 1 || events[0].Data != "kept" {
		t.Errorf("got %+v and the error %v, want only the first event", events, err)
	}
}
