package transcript_test

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

var size = transcript.Size{Cols: 20, Rows: 4}

func TestTextAppliesControlsAndKeepsTheRest(t *testing.T) {
	for output, wanted := range map[string]string{
		"a\tb \r\n":                             "a\tb \n",
		"\x1b[01;31m\x1b[Kred\x1b[m\x1b[K\tx":   "red\tx",
		"10%   \r100%\r\n":                      "100%\n",
		"long text\r\x1b[Kend":                  "end",
		"ab\bc\x1b[5Gd":                         "ac  d",
		"a\r\n\x1b[?1049h\x1b[Hvim\x1b[?1049lb": "a\nb",
		"a\r\nb\r\n\x1b[2Ac":                    "c\nb",
		"\x1b[A\nName?":                         "Name?",
		"\x1b[2A\n\n\na":                        "\na",
		"gone\x1b[H\x1b[2J\x1b[3Jnew":           "new",
		"\x1b]0;title\aa":                       "a",
	} {
		if got := transcript.Text([]byte(output), size); got != wanted {
			t.Errorf("%q gives %q, want %q", output, got, wanted)
		}
	}
}

func TestSkipEchoLeavesTheCommandsFirstBlankLine(t *testing.T) {
	editor := transcript.Entry{PasteMode: true, Echoed: true}
	for name, test := range map[string]struct {
		entry  transcript.Entry
		output string
	}{
		"line mode": {transcript.Entry{Echoed: true}, "\r\n\r\nout"},
		"readline":  {editor, "\r\n\x1b[?2004l\r\r\nout"},
		"zsh":       {editor, "\x1b[4Dline\x1b[?2004l\r\r\n\r\nout"},
		"late echo": {transcript.Entry{Line: "echo line", Relayed: true}, "line\r\n\r\nout"},
	} {
		if got := transcript.Text(test.entry.SkipEcho([]byte(test.output), size), size); got != "\nout" {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func TestACollectorKeepsWholeLinesFromTheEnd(t *testing.T) {
	var collector transcript.Collector
	line := []byte(strings.Repeat("x", 999) + "\n")
	for range 40_000 {
		collector.Feed(line)
	}
	output, truncated := collector.Bytes()
	if !truncated || len(output)%len(line) != 0 || len(output) < 16_000_000 || len(output) >= 40_000_000 {
		t.Errorf("%d bytes are kept, and truncated is %v", len(output), truncated)
	}
}
