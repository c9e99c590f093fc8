package term_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/vt10x"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

var emulators = map[string]func(term.Options) term.Emulator{
	"xterm": func(options term.Options) term.Emulator { return xterm.New(options) },
	"vt10x": func(options term.Options) term.Emulator { return vt10x.New(options) },
}

// recording is a program's output with the screen that it should leave. Cursor and Scrollback may be absent.
type recording struct {
	name       string
	output     []byte
	Cols, Rows int
	Lines      []string
	Cursor     *screen.Position
	Scrollback []string
}

func loadRecordings(t *testing.T, dir string) (all []recording) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	if len(paths) == 0 {
		t.Fatalf("no recordings in %s", dir)
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, ".json")
		one := recording{name: filepath.Base(stem)}
		expected, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(expected, &one); err != nil {
			t.Fatal(err)
		}
		one.output, err = os.ReadFile(stem + ".bin")
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, one)
	}
	return all
}

// play feeds the output in pieces whose sizes next chooses.
func (r recording) play(emulator string, next func() int) (frame *screen.Frame, replies string) {
	const scrollback = 10_000
	options := term.Options{Cols: r.Cols, Rows: r.Rows, Scrollback: scrollback, Theme: screen.Themes["dark"]}
	terminal := emulators[emulator](options)
	for rest := r.output; len(rest) > 0; {
		size := min(next(), len(rest))
		replies += string(terminal.Write(rest[:size]))
		rest = rest[size:]
	}
	terminal.EndSyncUpdate()
	frame = terminal.Frame()
	frame.History = terminal.History(scrollback)
	return frame, replies
}

// mismatch describes the first difference from the expected screen, or returns "".
func (r recording) mismatch(emulator string) string {
	frame, _ := r.play(emulator, func() int { return len(r.output) })
	got := frame.Screen(nil)
	for row, want := range r.Lines {
		if got.Lines[row] != want {
			return fmt.Sprintf("row %d\n got %q\nwant %q", row, got.Lines[row], want)
		}
	}
	if r.Cursor != nil && got.Cursor.Position != *r.Cursor {
		return fmt.Sprintf("cursor at %v, want %v", got.Cursor.Position, *r.Cursor)
	}
	if r.Scrollback != nil && !slices.Equal(got.Scrollback, r.Scrollback) {
		return fmt.Sprintf("scrollback\n got %q\nwant %q", got.Scrollback, r.Scrollback)
	}
	return ""
}

func TestXtermShowsTheCorpus(t *testing.T) {
	for _, r := range loadRecordings(t, "testdata/corpus") {
		if mismatch := r.mismatch("xterm"); mismatch != "" {
			t.Errorf("%s: %s", r.name, mismatch)
		}
	}
}

func TestVT10xShowsTheViewportsThatItHasTheFeaturesFor(t *testing.T) {
	lacking := []string{
		"bash-wide", "less-wide", "python-repl", "vim-wide", // widths
		"seq-combining", "seq-wide-basic", "seq-wide-wrap", // widths
		"dialog-acs", "seq-rep", // REP
		"seq-alt-screen",  // a saved cursor for each screen
		"seq-erase-above", // ED 1 from the second row
	}
	for _, r := range loadRecordings(t, "testdata/corpus") {
		r.Scrollback = nil
		if mismatch := r.mismatch("vt10x"); (mismatch != "") != slices.Contains(lacking, r.name) {
			t.Errorf("%s: %s", r.name, mismatch)
		}
	}
}

func TestTheResultDoesNotDependOnWhereReadsAreCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range loadRecordings(t, "testdata/corpus") {
		for emulator := range emulators {
			want, wantReplies := r.play(emulator, func() int { return len(r.output) })
			for _, longest := range []int{1, 3, 17, 300} {
				got, replies := r.play(emulator, func() int { return 1 + random.IntN(longest) })
				if !reflect.DeepEqual(got, want) || replies != wantReplies {
					t.Errorf("%s on %s differs in pieces of up to %d bytes", r.name, emulator, longest)
				}
			}
		}
	}
}

// The fixtures of xterm.js are not ours to ship. docs/internals/terminals.md explains each deviation.
func TestXtermJSFixtures(t *testing.T) {
	dir := os.Getenv("TUIHARNESS_CONFORMANCE")
	if dir == "" {
		t.Skip("TUIHARNESS_CONFORMANCE does not name a folder of xterm.js's fixtures")
	}
	deviations := []string{"t0060-DECSC", "t0061-CSI_s", "t0103-reverse_wrap"}
	for _, r := range loadRecordings(t, dir) {
		name := strings.TrimPrefix(r.name, "xtermjs-")
		if mismatch := r.mismatch("xterm"); (mismatch != "") != slices.Contains(deviations, name) {
			t.Errorf("%s: %s", name, mismatch)
		}
	}
}
