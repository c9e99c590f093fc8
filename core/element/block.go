package element

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
)

// The steps from a row to its neighbours.
const (
	up   = -1
	down = 1
)

// nextItem returns the line one step up or down, and passes over a rule between the aligned items of a menu.
func (d *detector) nextItem(l *layout.Line, step int) *layout.Line {
	next := d.Neighbour(l, step)
	if d.menuRules[next] && d.IsAligned(l, 2*step) {
		return d.Neighbour(l, 2*step)
	}
	return next
}

// block returns a line and the free lines straight below it, for as long as each follows the one
// before. It returns nothing for a line in the middle of a block, so that no block is read twice.
func (d *detector) block(first *layout.Line, follows func(above, below *layout.Line) bool) []*layout.Line {
	if above := d.nextItem(first, up); above.Free() && follows(above, first) {
		return nil
	}
	lines := []*layout.Line{first}
	for {
		last := lines[len(lines)-1]
		next := d.nextItem(last, down)
		if !next.Free() || !follows(last, next) {
			return lines
		}
		lines = append(lines, next)
	}
}

// spacedBlock returns a line and the aligned lines below it, where each has a blank row after it.
func (d *detector) spacedBlock(first *layout.Line) []*layout.Line {
	lines := []*layout.Line{first}
	l := first
	for !d.Below(l).HasText() && d.IsAligned(l, 2*down) {
		l = d.Neighbour(l, 2*down)
		lines = append(lines, l)
	}
	return lines
}

// isHeading reports whether a line is free, and reads as the question or the title over a list.
func (d *detector) isHeading(l *layout.Line) bool { return l.Free() && isHeadingText(d.TextOf(l)) }

func isHeadingText(text string) bool {
	for _, ending := range []string{"?", ":", "---", "───"} {
		if strings.HasSuffix(text, ending) {
			return true
		}
	}
	return strings.HasPrefix(text, "? ") && !strings.Contains(text, " - ")
}

// textFill is the fill behind most of a line's label.
func (d *detector) textFill(l *layout.Line) layout.Fill {
	return d.CommonestFill(l.TextRect(), isLabelCell)
}

// isHighlighted reports whether most of a line's label has another fill than its pane. A nil line has no label.
func (d *detector) isHighlighted(l *layout.Line) bool {
	if !l.HasText() {
		return false
	}
	if l.Pane == d.Screen && d.textFill(l) == layout.NoFill {
		return false
	}
	filled := d.Count(l.TextRect(), func(c layout.Cell) bool { return isLabelCell(c) && c.Fill() != l.Pane.Fill })
	return 3*filled > 2*d.Count(l.TextRect(), isLabelCell)
}

// isLabelCell leaves out the marks around a label, which keep their own colours. A directory's name may have no word.
func isLabelCell(c layout.Cell) bool { return isWordCell(c) || c.In("./~") }

func isWordCell(c layout.Cell) bool { return layout.IsWordChar(c.Char) }

// allWords reports whether a rectangle has letters or digits, and all of them pass a test.
func (d *detector) allWords(r layout.Rect, test func(layout.Cell) bool) bool {
	failing := d.Count(r, func(c layout.Cell) bool { return isWordCell(c) && !test(c) })
	return failing == 0 && d.Count(r, isWordCell) > 0
}

// take keeps the later rules from reading some lines.
func take(lines ...*layout.Line) {
	for _, l := range lines {
		l.Taken = true
	}
}
