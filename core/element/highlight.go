package element

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// maxIndentChange is how much two rows of a highlighted list may differ in their indent.
	maxIndentChange = 4
	// maxMarkWidth is the room for a mark before a label, which the highlight need not cover.
	maxMarkWidth = 2
	// maxColouredLabel keeps a coloured sentence among plain ones from making a menu.
	maxColouredLabel = 48
)

// findHighlightList finds a list whose current item is in reverse video or on a background of its own.
func (d *detector) findHighlightList(first *line) {
	if !d.interactive {
		return
	}
	lines := d.block(first, d.continuesHighlightList)
	if len(lines) < 2 {
		return
	}
	current := oddOneOut(mapSlice(lines, d.labelFill), d.panelFill(first))
	if current == none || !d.isHighlightedItem(lines[current]) {
		return
	}
	last := lines[len(lines)-1]
	if d.cursorSuitsList(lines[current], last) || d.isQuery(d.above(first)) {
		d.addOptions(lines, current)
	}
}

func (d *detector) continuesHighlightList(above, below *line) bool {
	if abs(above.start-below.start) > maxIndentChange || d.isHeading(above) {
		return false
	}
	return !d.isQuery(above) && !d.isQuery(below)
}

// isHighlightedItem reports whether a line has a fill of its own over its whole label.
func (d *detector) isHighlightedItem(l *line) bool {
	highlight := d.labelFill(l)
	if highlight == d.panelFill(l) || d.hasPointer(l) || d.continuesTableRow(l, highlight) {
		return false
	}
	afterMark := min(l.start+maxMarkWidth, l.end-1)
	return d.fillAt(l.row, l.start) == highlight || d.fillAt(l.row, afterMark) == highlight
}

// cursorSuitsList tells a list from an editor or a pager, which also highlight a line. Outside a box, a list hides
// the cursor, parks it before the current item, or leaves it where the last item ends.
func (d *detector) cursorSuitsList(current, last *line) bool {
	if !d.cursor.Visible || d.boxOf(current) != nil {
		return true
	}
	beforeCurrent := d.cursor.Row == current.row && d.cursor.Col <= current.start
	afterLast := d.cursor.Row == last.row && d.cursor.Col >= last.end
	// A pager keeps its cursor in the bottom row, after its prompt.
	inBottomRow := d.cursor.Row == d.rows-1
	return beforeCurrent || afterLast && !inBottomRow
}

// labelFill is the fill of a line's last letter or digit, since marks around a label keep their own colours.
func (d *detector) labelFill(l *line) fill {
	col := l.end - 1
	for col > l.start && !isWordChar(d.at(l.row, col).char) {
		col--
	}
	return d.fillAt(l.row, col)
}

// continuesTableRow reports whether a line is a later column of a highlighted row of a table.
func (d *detector) continuesTableRow(l *line, highlight fill) bool {
	box := d.boxOf(l)
	if !isTable(box) {
		return false
	}
	border := l.from - 1
	return border > box.Bounds.Col && d.fillAt(l.row, border-1) == highlight
}

// findColourList finds short aligned lines, each in one style, of which just one has a colour of its own.
func (d *detector) findColourList(first *line) {
	if d.cursor.Visible {
		return
	}
	lines := d.block(first, func(above, below *line) bool {
		return above.start == below.start && !d.isHeading(above)
	})
	hasHeading := d.isHeading(d.above(first))
	minItems := 3
	if hasHeading {
		minItems = 2
	}
	if len(lines) < minItems || slices.ContainsFunc(lines, d.isProse) {
		return
	}
	styles := mapSlice(lines, d.styleOf)
	current := oddOneOut(styles, style{})
	if current == none {
		return
	}
	other := (current + 1) % len(lines)
	isTitle := current == 0 && !hasHeading && styles[current].has(screen.Bold|screen.Underline)
	if !isTitle && standsOutByColour(styles[current], styles[other]) {
		d.addOptions(lines, current)
	}
}

func standsOutByColour(item, others style) bool {
	return item.fg != others.fg && item.fg != screen.DefaultColor && !item.has(screen.Dim)
}

// isProse reports whether a line reads as a sentence or as a message, and not as the label of an item.
func (d *detector) isProse(l *line) bool {
	isLong := l.end-l.start > maxColouredLabel
	startsWithWord := isWordChar(d.at(l.row, l.start).char)
	if isLong || !startsWithWord || !d.hasOneStyle(l) {
		return true
	}
	text := d.textOf(l)
	return strings.Contains(text, ": ") || strings.HasSuffix(text, ".")
}

func (d *detector) hasOneStyle(l *line) bool {
	first := d.styleOf(l)
	for col := l.start; col < l.end; col++ {
		if c := d.at(l.row, col); !c.blank() && c.style != first {
			return false
		}
	}
	return true
}
