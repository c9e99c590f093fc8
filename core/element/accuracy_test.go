package element_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

func play(cols, rows int, output string) *screen.Frame {
	terminal := xterm.New(term.Options{Cols: cols, Rows: rows, Theme: screen.Themes["dark"]})
	terminal.Write([]byte(output))
	terminal.EndSyncUpdate()
	return terminal.Frame()
}

// describe writes an element as a labels file does: role, states, and the label after a colon.
// The text of a status bar is left out, since it is whatever the row holds.
func describe(e element.Element) string {
	text := e.Role
	if e.Focused || e.Selected {
		text += " current"
	}
	if e.Checked {
		text += " checked"
	}
	if e.Label != "" && e.Role != "status" {
		text += ": " + e.Label
	}
	return text
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// loadScreen plays a recording of the set, or one of the emulators' corpus. A recording of the set is 80x24 unless it
// opens with xterm's request for a size, CSI 8 ; rows ; columns t.
func loadScreen(t *testing.T, set, name string) *screen.Frame {
	t.Helper()
	size := struct{ Cols, Rows int }{80, 24}
	stem := filepath.Join("testdata", set, name)
	if strings.HasPrefix(name, "corpus/") {
		stem = filepath.Join("../term/testdata", name)
		if err := json.Unmarshal([]byte(read(t, stem+".json")), &size); err != nil {
			t.Fatal(err)
		}
	}
	output := read(t, stem+".bin")
	if strings.HasPrefix(output, "\x1b[8;") {
		if _, err := fmt.Sscanf(output, "\x1b[8;%d;%dt", &size.Rows, &size.Cols); err != nil {
			t.Fatal(err)
		}
	}
	return play(size.Cols, size.Rows, output)
}

type tally struct{ right, reported, labelled int }

func (t tally) precision() float64 { return 100 * float64(t.right) / float64(max(t.reported, 1)) }
func (t tally) recall() float64    { return 100 * float64(t.right) / float64(max(t.labelled, 1)) }

func (t tally) String() string {
	return fmt.Sprintf("precision %.1f%% (%d/%d), recall %.1f%% (%d/%d)",
		t.precision(), t.right, t.reported, t.recall(), t.right, t.labelled)
}

// measure compares a set with its labels.txt, in which "# name" opens a screen and each other line is an element.
func measure(t *testing.T, set string) tally {
	t.Helper()
	var total tally
	labels := read(t, filepath.Join("testdata", set, "labels.txt"))
	sections := strings.Split("\n"+labels, "\n# ")[1:]
	for _, section := range sections {
		lines := strings.Split(strings.TrimSpace(section), "\n")
		name := lines[0]
		missed := lines[1:] // Each label is missed until an element matches it.
		total.labelled += len(missed)
		var wrong []string
		for _, e := range element.Detect(loadScreen(t, set, name)) {
			total.reported++
			if index := slices.Index(missed, describe(e)); index >= 0 {
				missed = slices.Delete(missed, index, index+1)
				total.right++
			} else {
				wrong = append(wrong, describe(e))
			}
		}
		if len(wrong)+len(missed) > 0 {
			t.Logf("%s: wrong %q, missed %q", name, wrong, missed)
		}
	}
	return total
}

// The floors are the figures in docs/guides/elements.md, rounded down.
func TestAccuracyOnLabelledScreens(t *testing.T) {
	for _, set := range []struct {
		name              string
		precision, recall float64
	}{
		{"tuned", 95.7, 85.6},
		{"heldout", 87.6, 77.7},
	} {
		t.Run(set.name, func(t *testing.T) {
			got := measure(t, set.name)
			t.Log(got)
			if got.precision() < set.precision || got.recall() < set.recall {
				t.Errorf("want precision of at least %.1f%% and recall of at least %.1f%%", set.precision, set.recall)
			}
		})
	}
}
