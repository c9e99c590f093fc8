package session

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
)

func TestEncodeLine(t *testing.T) {
	cases := []struct {
		command   string
		bracketed bool
		want      string
		refused   bool
	}{
		{command: "ls\r\n", want: "ls"},
		{command: "a\tb", want: "a\tb"},
		{command: "a\nb", refused: true},
		{command: "ls\n", bracketed: true, want: "ls"},
		{command: "a\nb\n", bracketed: true, want: "\x1b[200~a\rb\x1b[201~"},
		{command: "if a: b\n", bracketed: true, want: "\x1b[200~if a: b\r\x1b[201~"},
	}
	for _, c := range cases {
		got, err := encodeLine(c.command, screen.Modes{BracketedPaste: c.bracketed})
		if got != c.want || (err != nil) != c.refused {
			t.Errorf("%q gives %q, %v", c.command, got, err)
		}
	}
}

func TestCurrentPrompt(t *testing.T) {
	cases := []struct{ known, beforeCursor, want string }{
		{known: "", beforeCursor: "$ ", want: "$ "},
		{known: "$ ", beforeCursor: ">>> ", want: ">>> "},
		{known: "$ ", beforeCursor: "no line end$ ", want: "$ "},
		{known: "$ ", beforeCursor: "", want: "$ "},
	}
	for _, c := range cases {
		if got := currentPrompt(c.known, c.beforeCursor); got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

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
		transcript := newTranscript(frameOf("$ command"), 0, "$ ")
		transcript.output([]byte(c.output))
		result, _ := transcript.read(true)
		if result.Output != c.want || !transcript.mayEndInPrompt() {
			t.Errorf("%s: got %q", name, result.Output)
		}
		if hasCode := result.ExitCode != nil; hasCode != (name == "marks") {
			t.Errorf("%s: the exit code is %v", name, result.ExitCode)
		}
	}
}
