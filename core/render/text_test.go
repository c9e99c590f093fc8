package render_test

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

var dark = screen.Themes["dark"]

// play returns the screen that output draws. The cursor is hidden unless output shows it.
func play(cols, rows int, output string) *screen.Frame {
	terminal := xterm.New(term.Options{Cols: cols, Rows: rows, Theme: dark})
	terminal.Write([]byte("\x1b[?25l" + output))
	return terminal.Frame()
}

func TestTextAndANSI(t *testing.T) {
	tests := []struct{ name, output, text, ansi string }{
		{"blank", "", "\n", "\n"},
		{"blank rows", "\r\na  ", "\na\n", "\na\n"},
		{"styles", "a\x1b[1;31m日", "a日\n", "a\x1b[0;1;31m日\x1b[0m\n"},
	}
	for _, test := range tests {
		frame := play(4, 3, test.output)
		if got := render.Text(frame); got != test.text {
			t.Errorf("%s: got the text %q, want %q", test.name, got, test.text)
		}
		if got := render.ANSI(frame); got != test.ansi {
			t.Errorf("%s: got the ANSI %q, want %q", test.name, got, test.ansi)
		}
	}
}
