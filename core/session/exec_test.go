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
