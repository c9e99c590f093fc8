package trial

import (
	"regexp"
	"strings"
	"testing"
)

func TestFindCrash(t *testing.T) {
	caught := regexp.MustCompile("(?m)" + CaughtCrash)
	for _, test := range []struct {
		name, output, want string
		isCaught           bool
	}{
		{"Textual", "╭─ Traceback (most recent call last) ─╮", "╭─ Traceback (most recent call last) ─╮", true},
		{"Bubble Tea", "Caught panic:\n\nboom", "Caught panic:", true},
		{"Ink, wrapped", "\n  ERROR  boom\n\n -App (source/co\n     mponents/app.mjs:6:12)", "ERROR  boom", true},
		{"Node", "Error: boom\n    at main (/app.js:1:7)", "at main (/app.js:1:7)", false},
		{"Rust", "thread 'main' panicked at a.rs:2:5:", "thread 'main' panicked at a.rs:2:5:", false},
		{"a log", "ERROR no such user\n12:00  ERROR again\nsee app.js:1:7", "", false},
	} {
		terminal := Program{Cols: 60, Rows: 8}.NewTerminal()
		terminal.Write([]byte(strings.ReplaceAll(test.output, "\n", "\r\n")))
		if got := FindCrash(terminal.Frame()); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
		if caught.MatchString(test.output) != test.isCaught {
			t.Errorf("%s: CaughtCrash should match: %v", test.name, test.isCaught)
		}
	}
}
