package transcript_test

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

func TestEachReadHasOnlyWhatIsNew(t *testing.T) {
	var unread transcript.Unread
	read := func(output string) transcript.Output {
		unread.Feed([]byte(output))
		return unread.Read(transcript.Size{Cols: 20, Rows: 5})
	}
	for _, step := range []struct {
		output string
		want   transcript.Output
	}{
		{"one\r\n10%\r99%\r\ntw\x1b[3", transcript.Output{Text: "one\n99%\ntw"}},
		{"1mo \xe6\x97", transcript.Output{Text: "o "}},
		{"\xa5\r\n", transcript.Output{Text: "日\n"}},
		{"", transcript.Output{}},
		{"a\r\nb\r\n\x1b[2Ac\r\n\n", transcript.Output{Text: "c\nb\n"}},
		{"\x1b[?1049hmenu", transcript.Output{FullScreen: true}},
		{"more\x1b[?1049lbye", transcript.Output{Text: "bye", FullScreen: true}},
	} {
		if got := read(step.output); got != step.want {
			t.Errorf("after %q: got %+v, want %+v", step.output, got, step.want)
		}
	}
	flood := read(strings.Repeat("a line\r\n", 200_000) + "end")
	if !flood.Truncated || !strings.HasPrefix(flood.Text, "a line\n") || !strings.HasSuffix(flood.Text, "\nend") {
		t.Errorf("a flood: truncated is %v, with %d bytes", flood.Truncated, len(flood.Text))
	}
}
