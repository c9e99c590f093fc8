package element

import (
	"sort"
	"strings"
)

// The steps from a row to its neighbours.
const (
	up   = -1
	down = 1
)

// line is the part of a row between two vertical borders, or the edges of the screen.
type line struct {
	row int
	// The columns [from, to) are the whole line, with its blanks.
	from, to int
	// The columns [start, end) are its text.
	start, end int
	// taken says that the line belongs to an element already, or is part of a border.
	taken bool
	// isItem marks a line that has become an item of a list.
	isItem bool
	// dividesMenu marks a rule in a box with no title, where it separates the items of one menu.
	dividesMenu bool
}

// free reports whether the line has text that belongs to no element yet. A nil line has none.
func (l *line) free() bool { return l != nil && !l.taken && l.hasText() }

func (l *line) hasText() bool { return l.start < l.end }

func (l *line) textBounds() Bounds  { return rowBounds(l.row, l.start, l.end) }
func (l *line) wholeBounds() Bounds { return rowBounds(l.row, l.from, l.to) }

// splitLines cuts every row into lines.
func (d *detector) splitLines() {
	d.lines = make([][]*line, d.rows)
	for row := range d.rows {
		from := 0
		for col := 0; col <= d.cols; col++ {
			if col < d.cols && !d.isVerticalBorder(row, col) {
				continue
			}
			if col > from {
				d.lines[row] = append(d.lines[row], d.newLine(row, from, col))
			}
			from = col + 1
		}
	}
}

// isVerticalBorder reports whether a cell has a vertical line, or is in the side of a box.
func (d *detector) isVerticalBorder(row, col int) bool {
	c := d.at(row, col)
	if c.in(verticals) {
		return true
	}
	return c.box != nil && (col == c.box.Bounds.Col || col == c.box.Bounds.right()-1)
}

func (d *detector) newLine(row, from, to int) *line {
	l := &line{row: row, from: from, to: to}
	l.start = d.skip(row, from, to, " ")
	l.end = d.trimEnd(row, l.start, to, " ")
	l.taken = d.isPartOfBox(l)
	return l
}

// isPartOfBox reports whether a line is the top or the bottom of a box, or the header of a ruled table.
func (d *detector) isPartOfBox(l *line) bool {
	// A box that a pop-up partly covers is not found as a box, but its edges still run from corner to corner.
	if d.at(l.row, l.start).in(topLefts+bottomLefts) && d.at(l.row, l.end-1).in(topRights+bottomRights) {
		return true
	}
	box := d.boxOf(l)
	if box == nil {
		return false
	}
	isEdge := l.row == box.Bounds.Row || l.row == box.Bounds.bottom()-1
	isHeader := box.Role == roleTable && l.row == box.Bounds.Row+1
	return isEdge || isHeader
}

// neighbour returns the line that begins in the same column, a number of rows further down, or nil.
func (d *detector) neighbour(l *line, rows int) *line {
	row := l.row + rows
	if row < 0 || row >= d.rows {
		return nil
	}
	others := d.lines[row]
	index := sort.Search(len(others), func(index int) bool { return others[index].from >= l.from })
	if index == len(others) || others[index].from != l.from {
		return nil
	}
	return others[index]
}

func (d *detector) above(l *line) *line { return d.neighbour(l, up) }
func (d *detector) below(l *line) *line { return d.neighbour(l, down) }

// isAligned reports whether a line's neighbour is free, and has its text start in the same column.
func (d *detector) isAligned(l *line, rows int) bool {
	other := d.neighbour(l, rows)
	return other.free() && other.start == l.start
}

// nextItem returns the line one step up or down, and passes over a rule between the aligned items of a menu.
func (d *detector) nextItem(l *line, step int) *line {
	next := d.neighbour(l, step)
	if next != nil && next.dividesMenu && d.isAligned(l, 2*step) {
		return d.neighbour(l, 2*step)
	}
	return next
}

// block returns a line and the free lines straight below it, for as long as each follows the one
// before. It returns nothing for a line in the middle of a block, so that no block is read twice.
func (d *detector) block(first *line, follows func(above, below *line) bool) []*line {
	if above := d.nextItem(first, up); above.free() && follows(above, first) {
		return nil
	}
	lines := []*line{first}
	for {
		last := lines[len(lines)-1]
		next := d.nextItem(last, down)
		if !next.free() || !follows(last, next) {
			return lines
		}
		lines = append(lines, next)
	}
}

func (d *detector) textOf(l *line) string { return d.text(l.row, l.start, l.end) }
func (d *detector) boxOf(l *line) *node   { return d.at(l.row, l.from).box }

// styleOf returns the style of a line's first character.
func (d *detector) styleOf(l *line) style { return d.at(l.row, l.start).style }

// panelFill is the fill of the border at a line's left, which is that of the panel behind the line.
func (d *detector) panelFill(l *line) fill { return d.fillAt(l.row, l.from-1) }

// trailingFill is the fill of a line's last column, which is usually past its text.
func (d *detector) trailingFill(l *line) fill { return d.fillAt(l.row, l.to-1) }

// isHeading reports whether a line is free, and reads as the question or the title over a list.
func (d *detector) isHeading(l *line) bool { return l.free() && isHeadingText(d.textOf(l)) }

func isHeadingText(text string) bool {
	for _, ending := range []string{"?", ":", "----", "────"} {
		if strings.HasSuffix(text, ending) {
			return true
		}
	}
	return strings.HasPrefix(text, "? ")
}

// phrases cuts a line where there are two spaces, or where a space meets a change of fill.
func (d *detector) phrases(l *line) []Bounds {
	var phrases []Bounds
	start := l.start
	for start < l.end {
		end := start + 1
		for end < l.end && !d.endsPhrase(l.row, end) {
			end++
		}
		phrases = append(phrases, rowBounds(l.row, start, end))
		start = d.skip(l.row, end, l.end, " ")
	}
	return phrases
}

func (d *detector) endsPhrase(row, col int) bool {
	if !d.at(row, col).blank() {
		return false
	}
	next := d.at(row, col+1)
	return next.blank() || next.fill() != d.fillAt(row, col-1)
}
