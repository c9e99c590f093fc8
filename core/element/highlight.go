package element

import "github.com/tuiharness/tuiharness/core/element/layout"

const (
	// maxIndentChange is how much two rows of a highlighted list may differ in their indent.
	maxIndentChange = 6
	// minSpacedItems is how many lines with blank rows between them make a list.
	minSpacedItems = 3
	// maxHeaderRows is the room for a header over the first item.
	maxHeaderRows = 2
	// maxMarkWidth is the room for a mark before a label, which the highlight need not cover.
	maxMarkWidth = 2
)

// findHighlightList finds a list whose current item is in reverse video or on a background of its own.
func (d *detector) findHighlightList(first *layout.Line) {
	if !d.Interactive {
		return
	}
	lines := d.block(first, d.continuesHighlightList)
	if len(lines) == 1 {
		lines = d.aroundLoneLine(first)
	}
	lines = d.withoutDescriptions(lines)
	lines = d.withoutHeaders(lines)
	lines = d.withoutFooter(lines)
	lines = d.withoutCaptions(lines)
	current := d.onlyHighlight(lines)
	if current == none || d.isLabelledField(lines, current) {
		return
	}
	if d.continuesTableRow(lines[current]) || d.isSource(lines) || d.isTitleBar(lines, current) {
		return
	}
	// Any other pointer has been turned down as a prompt or a message.
	if d.hasPointer(lines[current]) && !d.At(lines[current].Row, lines[current].Start).In("*"+foldMarks) {
		return
	}
	if d.cursorSuitsList(lines, current) || d.isQuery(d.Above(first)) {
		d.dropPointer(lines[current])
		d.addOptions(lines, current)
	}
}

func (d *detector) continuesHighlightList(above, below *layout.Line) bool {
	if abs(above.Start-below.Start) > maxIndentChange || d.isHeading(above) {
		return false
	}
	isTypedOn := d.HasCursor(above.WholeRect()) && d.Cursor.Col > above.Start
	if !d.FullScreen && isTypedOn && !d.isHighlighted(above) {
		return false // The lines under a shell's prompt are its completions.
	}
	return !d.isQuery(above) && !d.isQuery(below) && d.hasWords(above) && d.hasWords(below)
}

// hasWords tells a label from a drawing. A directory's name, such as "../", may have no letter.
func (d *detector) hasWords(l *layout.Line) bool {
	if d.Count(l.TextRect(), isWordCell) > 0 {
		return true
	}
	name := d.Phrases(l)[0]
	return name.Width <= len("> ../") && d.Count(name, isLabelCell) > 0
}

// aroundLoneLine returns the list that a line without neighbours may start: one with blank rows between its items,
// or one of a single item, under a table's header or highlighted across an otherwise empty box.
func (d *detector) aroundLoneLine(l *layout.Line) []*layout.Line {
	if spaced := d.spacedBlock(l); len(spaced) >= minSpacedItems {
		return spaced
	}
	if d.firstRows[l] {
		return []*layout.Line{l}
	}
	box := l.Pane
	if !box.Boxed || box.Inside().Height < 2 || l.Start-l.From > maxMarkWidth {
		return nil
	}
	rest := layout.Rect{Row: l.Row + 1, Col: l.From, Width: l.To - l.From, Height: box.Bottom() - l.Row - 2}
	isAlone := l.Row <= box.Row+maxHeaderRows+1 && !d.Above(l).Free() && d.Count(rest, isWordCell) == 0
	if !isAlone || !differsClearly(d.FillAt(l.Row, l.To-2), box.Fill) {
		return nil
	}
	return []*layout.Line{l}
}

// differsClearly tells a highlight from the slight shade that an editor gives to the row with its cursor.
func differsClearly(fill, usual layout.Fill) bool {
	return fill.Reversed != usual.Reversed ||
		abs(layout.Brightness(fill.Colour)-layout.Brightness(usual.Colour)) >= minContrast
}

// onlyHighlight returns the index of the one highlighted line whose fill no other line has, or none. The others
// may have two fills between them, as striped rows do.
func (d *detector) onlyHighlight(lines []*layout.Line) int {
	fills := mapSlice(lines, d.textFill)
	counts := map[layout.Fill]int{}
	for _, fill := range fills {
		counts[fill]++
	}
	found := none
	for index, l := range lines {
		if counts[fills[index]] > 1 || !d.isHighlighted(l) {
			continue
		}
		if found != none {
			return none
		}
		found = index
	}
	return found
}

// cursorSuitsList tells a list from an editor or a pager, which also highlight a line. Outside a box, a list hides
// the cursor, parks it on the current item or where the last item ends, or has a highlight wider than its text.
func (d *detector) cursorSuitsList(lines []*layout.Line, index int) bool {
	current, last := lines[index], lines[len(lines)-1]
	if !d.Cursor.Visible {
		return true
	}
	if current.Pane != d.Screen {
		// A shell's prompt comes after a table that was only printed.
		return d.FullScreen || d.Cursor.Row < current.Pane.Bottom()
	}
	if !d.FullScreen && d.Cursor.Row == lines[0].Row-1 {
		return true
	}
	if d.isAsking(current) {
		return false
	}
	if d.Cursor.Row == current.Row {
		return d.cursorSuitsItem(current)
	}
	isAway := d.Cursor.Row < lines[0].Row || d.Cursor.Row > last.Row
	isPadded := d.FillAt(current.Row, current.End+1) == d.textFill(current) || d.firstRows[lines[0]]
	afterLast := d.Cursor.Row == last.Row && d.Cursor.Col >= last.End
	// A pager keeps its cursor in the bottom row, after its prompt.
	inBottomRow := d.Cursor.Row == d.Rows-1
	hasWideHighlight := d.FullScreen && isAway && isPadded
	isParkedAtEnd := afterLast && !inBottomRow
	return hasWideHighlight || isParkedAtEnd
}

// cursorSuitsItem tells the current item from the row that an editor shades, when the cursor is on it.
func (d *detector) cursorSuitsItem(l *layout.Line) bool {
	isParked := d.Cursor.Col <= l.Start || d.Cursor.Col >= l.To-1
	standsOut := d.FullScreen && differsClearly(d.textFill(l), l.Pane.Fill)
	return isParked || standsOut
}

// continuesTableRow reports whether a line is a later column of a highlighted row, after a vertical rule.
func (d *detector) continuesTableRow(l *layout.Line) bool {
	before := d.LineAt(l.Row, l.From-2)
	isAfterRule := before != nil && before.To < l.From && before.Pane.Box() == l.Pane.Box()
	return isAfterRule && d.TrailingFill(before) != l.Pane.Fill
}
