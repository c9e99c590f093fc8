package transcript

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

func TestATranscriptHasOnlyTheCommandsOutput(t *testing.T) {
	const outputMark, finishedMark = "\x1b]133;C\a", "\x1b]133;D;3\a"
	cases := map[string]struct {
		output string
		want   string
	}{
		"lines":                 {"\r\na\r\n\r\nb\r\n$ ", "a\n\nb"},
		"nothing":               {"\r\n$ ", ""},
		"no line end":           {"\r\na$ ", "a"},
		"more than the screen":  {"\r\n1\r\n2\r\n3\r\n4\r\n5\r\n$ ", "1\n2\n3\n4\n5"},
		"a new prompt":          {"\r\na\r\n>>> ", "a"},
		"a prompt of two lines": {"\r\na\r\n\x1b[?2004hdir\r\n$ ", "a"},
		"marks":                 {"\r\nnoise\r\n" + outputMark + "a\r\n" + finishedMark + "dir\r\n$ ", "a"},
		"zsh's sign":            {"\r\na\x1b[7m%\x1b[0m                   \r\x1b[?2004h$ ", "a"},
	}
	for name, c := range cases {
		terminal := xterm.New(term.Options{Cols: 20, Rows: 4, Theme: screen.Themes["dark"]})
		terminal.Write([]byte("$ command"))
		transcript := New(terminal.Frame(), 0, "$ ")
		transcript.Feed([]byte(c.output))
		result, _ := transcript.Read(true)
		if result.Text != c.want || !transcript.MayEndInPrompt() {
			t.Errorf("%s: got %q", name, result.Text)
		}
		if hasCode := result.ExitCode != nil; hasCode != (name == "marks") {
			t.Errorf("%s: the exit code is %v", name, result.ExitCode)
		}
	}
}
