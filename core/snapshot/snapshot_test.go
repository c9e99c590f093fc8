package snapshot_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/snapshot"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

const header = "tuiharness snapshot 1, 20x3\n"

// play returns a screen of the header's size.
func play(output string) *screen.Frame {
	terminal := xterm.New(term.Options{Cols: 20, Rows: 3, Theme: screen.Themes["dark"]})
	terminal.Write([]byte(output))
	return terminal.Frame()
}

func parse(t *testing.T, text string) snapshot.Snapshot {
	t.Helper()
	parsed, err := snapshot.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func utf16(t *testing.T, text string, order unicode.Endianness) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestTheTextOfASnapshot(t *testing.T) {
	tests := []struct {
		name, output string
		withStyles   bool
		want         string
	}{
		{"blank", "", true, ""},
		{"only the blank rows at the end are left out", "\r\n  a  ", false, "|\n|  a\n"},
		{"without styles", "\x1b[1ma", false, "|a\n"},
		{"with styles", "a\x1b[1;32m日", true, "|a日\nstyle row 0, col 1, width 2: bold fg=green\n"},
		{"rows that look like the format", "style x\r\n|y", true, "|style x\n||y\n"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			taken := snapshot.Of(play(test.output), test.withStyles)
			if got := taken.String(); got != header+test.want {
				t.Errorf("got %q, want %q", got, header+test.want)
			}
			if diff := parse(t, taken.String()).Diff(taken); diff != "" {
				t.Errorf("it reads back differently:\n%s", diff)
			}
		})
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const saved = header + "|日本📦\n|\n| b\nstyle row 0, col 0, width 2: bold\n"
	crlf := strings.ReplaceAll(saved, "\n", "\r\n")
	for name, text := range map[string]string{
		"CRLF":                   crlf,
		"CR":                     strings.ReplaceAll(saved, "\n", "\r"),
		"blanks":                 "\n" + strings.ReplaceAll(saved, "\n", " \t\n\n"),
		"no last line end":       strings.TrimSpace(saved),
		"blank rows at the end":  saved + "|\n| \n",
		"UTF-8 with a mark":      "\ufeff" + saved,
		"UTF-16 from PowerShell": utf16(t, crlf, unicode.LittleEndian),
		"big-endian UTF-16":      utf16(t, saved, unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			if got := parse(t, text).String(); got != saved {
				t.Errorf("got %q, want %q", got, saved)
			}
		})
	}
}

func TestMalformedFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "it is empty",
		"\ufeff \r\n":                   "it is empty",
		"\n|a\n":                        "line 2 is not the header of a snapshot in UTF-8",
		"tuiharness snapshot 2, 20x3\n": "it has format 2, which needs a later tuiharness",
		header + "|a\r\n<<<<<<< HEAD\n": `line 3 starts with neither "|" nor "style "`,
		header + header:                 `line 2 starts with neither "|" nor "style "`,
	} {
		if _, err := snapshot.Parse(text); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDiff(t *testing.T) {
	tests := []struct{ name, stored, actual, want string }{
		{"equal", header + "|a", header + "|a", ""},
		{"size", header, "tuiharness snapshot 1, 30x3", "- size 20x3\n+ size 30x3"},
		{"one row", header + "|a\n|b", header + "|a\n|c", "-  1 |b\n+  1 |c"},
		{"indent", header + "|a", header + "| a", "-  0 |a\n+  0 | a"},
		{"a new row", header + "|a", header + "|a\n|b", "-  1 |\n+  1 |b"},
		{"a lost row", header + "|a", header, "-  0 |a\n+  0 |"},
		{"styles", header + "style a\nstyle b", header + "style b\nstyle c", "- style a\n+ style c"},
		{"styles in another order", header + "style b\nstyle a", header + "style a\nstyle b", ""},
	}
	for _, test := range tests {
		if got := parse(t, test.stored).Diff(parse(t, test.actual)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestFormat1IsReadAndWrittenAsReleased(t *testing.T) {
	released, err := os.ReadFile("../../tests/released/snapshot-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	taken := snapshot.Of(play("\x1b[1;31mred\x1b[m 日本 ▒\r\nsecond"), true)
	if diff := parse(t, string(released)).Diff(taken); diff != "" {
		t.Errorf("the released file no longer matches its screen:\n%s", diff)
	}
	if taken.String() != string(released) {
		t.Errorf("got %q, want %q", taken, released)
	}
}
