package check

import (
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/codegen/action"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

func frames(outputs ...string) []*screen.Frame {
	var all []*screen.Frame
	for _, output := range outputs {
		terminal := xterm.New(term.Options{Cols: 70, Rows: 6, Theme: screen.Themes["dark"]})
		terminal.Write([]byte(strings.ReplaceAll(output, "\n", "\r\n")))
		all = append(all, terminal.Frame())
	}
	return all
}

func TestAssertions(t *testing.T) {
	for _, test := range []struct {
		name, typed, before string
		// afters has the screen of each run.
		afters []string
		want   []string
	}{
		{"only what is new", "", "Old", []string{"Old\nNew"}, []string{"New"}},
		{"a whole number", "", "", []string{"Sum 42"}, []string{"--exact 'Sum 42'"}},
		{"a whole row", "", "6 * 7", []string{"6 * 7\n7"}, []string{"--regex '^7$'"}},
		{"a number that differs", "", "", []string{"Job 9 of 3", "Job 10 of 3"}, []string{
			`--exact --regex 'Job \d+ of 3'`,
		}},
		{"an id that differs", "", "", []string{"At 1f3a", "At 88"}, []string{`--regex 'At [\w.]+'`}},
		{"words that differ", "", "", []string{"Tip: one\nDone", "Tip: two\nDone"}, []string{"Done"}},
		{"a clock", "", "", []string{"Saved at 10:04:59 in 3 ms"}, []string{
			`--regex 'Saved at \d+:[\d:.]+ in [\d.]+ ms'`,
		}},
		{"a time that was typed", "10:04", "", []string{"Wake at 10:04 sharp"}, []string{"'Wake at 10:04 sharp'"}},
		{"paths", "", "", []string{"From /tmp/a1/b to /home/ada/c"}, []string{`--regex 'From \S+ to \S+/c'`}},
		{"a highlight", "", "\x1b[7mOne\x1b[m\nTwo", []string{"One\n\x1b[7mTwo"}, []string{"--reverse Two"}},
		{"a new order", "", "One\nTwo", []string{"Two\nOne"}, []string{"\"Two\nOne\""}},
		{"what has gone", "", "Stay\nPopup", []string{"Stay"}, []string{"--not Popup"}},
	} {
		change := Change{Afters: frames(test.afters...), Befores: frames(test.before)}
		change.Action = action.Action{Kind: action.Command, Text: test.typed, After: change.Afters[0]}
		var got []string
		for _, show := range New([]action.Action{change.Action}, false, []string{"/home/ada"}).Assertions(change) {
			got = append(got, strings.TrimPrefix(script.Describe(show), "expect "))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestASnapshotMasksOnlyWhatDiffers(t *testing.T) {
	runs := frames("Job 9, 3 left\nTip: one\n12:00", "Job 10, 3 left\nTip: two\n12:00")
	got := New(nil, false, nil).Snapshot(runs)
	if !slices.Equal(got.Masks, []string{`Job \d+`, `\d+:[\d:.]+`}) || !slices.Equal(got.MaskedRows, []int{1}) {
		t.Errorf("got %+v", got)
	}
}
