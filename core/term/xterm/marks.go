package xterm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// maxMarks bounds the shell marks. The oldest are dropped.
const maxMarks = 1024

// anchor is a cell of the main screen that stays with its text. Its row counts from the first row that the terminal
// ever showed, so scrolling does not change it.
type anchor struct{ row, col int }

type mark struct {
	anchor
	kind     screen.MarkKind
	exitCode *int
}

var markKinds = map[string]screen.MarkKind{
	"A": screen.MarkPrompt,
	"B": screen.MarkCommand,
	"C": screen.MarkOutput,
	"D": screen.MarkFinished,
}

// anchorAt returns an anchor at a cursor, which is past the last column if a wrap is pending.
func (t *Terminal) anchorAt(at cursor) anchor {
	if at.pendingWrap {
		at.col++
	}
	return anchor{row: t.history.pushed + at.row, col: at.col}
}

func (t *Terminal) positionOf(a anchor) screen.Position {
	return screen.Position{Row: a.row - t.history.pushed, Col: a.col}
}

// addMark is OSC 133.
func (t *Terminal) addMark(argument string) {
	letter, options, _ := strings.Cut(argument, ";")
	kind, ok := markKinds[letter]
	if !ok || !t.onMain() {
		return
	}
	added := mark{anchor: t.anchorAt(t.cursor), kind: kind}
	first, _, _ := strings.Cut(options, ";")
	if code, err := strconv.Atoi(first); err == nil && kind == screen.MarkFinished {
		added.exitCode = &code
	}
	t.marks = pushBounded(t.marks, added, maxMarks)
}

func (t *Terminal) dropMarksFrom(row int) {
	t.marks = slices.DeleteFunc(t.marks, func(m mark) bool { return m.row >= row })
}

// keptMarks returns the shell marks that are still on the main screen or in the history.
func (t *Terminal) keptMarks() []screen.Mark {
	marks := []screen.Mark{}
	for _, m := range t.marks {
		if m.row >= t.history.first() {
			marks = append(marks, screen.Mark{Kind: m.kind, Position: t.positionOf(m.anchor), ExitCode: m.exitCode})
		}
	}
	return marks
}
