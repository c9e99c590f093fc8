package element

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// maxIndentChange is how much two rows of a highlighted list may differ in their indent.
	maxIndentChange = 6
	// minSpacedItems is how many lines with blank rows between them make a list.
	minSpacedItems = 3
	// maxMarkWidth is the room for a mark before a label, which the highlight need not cover.
	maxMarkWidth = 2
)

// sourceText matches a line of a file or a diff, in which an editor or a pager also highlights a row.
var sourceText = regexp.MustCompile(`^(?:~|@@ .*|diff --.*|\+\+\+ .*|.*[;{}]|.*\):)$`)

// findHighlightList finds a list whose current item is in reverse video or on a background of its own.
func (d *detector) findHighlightList(first *layout.Line) {
	if !d.Interactive {
		return
	}
	lines := d.block(first, d.continuesHighlightList)
	if len(lines) == 1 {
		lines = d.aroundLoneLine(first)
	}
	lines = d.withoutCaptions(d.withoutHeaders(d.withoutDescriptions(lines)))
	current := d.onlyHighlight(lines)
	if current == none || d.continuesTableRow(lines[current]) || d.isDocument(lines, current) {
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
	if !d.FullScreen && d.HasCursor(above.WholeRect()) && d.Cursor.Col > above.Start && !d.isHighlighted(above) {
		return false // The lines under a shell's prompt are its completions.
	}
	return !d.isQuery(above) && !d.isQuery(below) && d.hasWords(above) && d.hasWords(below)
}

func (d *detector) hasWords(l *layout.Line) bool { return d.Count(l.TextRect(), isLabelCell) > 0 }

// aroundLoneLine returns the list that a line without neighbours may start: one with blank rows between its items,
// or one of a single item, highlighted across an otherwise empty box.
func (d *detector) aroundLoneLine(l *layout.Line) []*layout.Line {
	if spaced := d.spacedBlock(l); len(spaced) >= minSpacedItems {
		return spaced
	}
	box := l.Pane
	if !box.Boxed || box.Inside().Height < 2 || l.Start-l.From > maxMarkWidth {
		return nil
	}
	rest := layout.Rect{Row: l.Row + 1, Col: l.From, Width: l.To - l.From, Height: box.Bottom() - l.Row - 2}
	if d.Above(l).Free() || d.Count(rest, isWordCell) > 0 || !differsClearly(d.FillAt(l.Row, l.To-2), box.Fill) {
		return nil
	}
	return []*layout.Line{l}
}

// differsClearly tells a highlight from the slight shade that an editor gives to the row with its cursor.
func differsClearly(fill, usual layout.Fill) bool {
	return fill.Reversed != usual.Reversed ||
		abs(layout.Brightness(fill.Colour)-layout.Brightness(usual.Colour)) >= minContrast
}

// withoutDescriptions keeps only the bold lines if the highlight covers a bold line and a plain one under it.
func (d *detector) withoutDescriptions(lines []*layout.Line) []*layout.Line {
	isPlain := func(l *layout.Line) bool { return !d.wordStyle(l).Has(screen.Bold) }
	index := slices.IndexFunc(lines, d.isHighlighted)
	if index == none || index+1 == len(lines) {
		return lines
	}
	title, next := lines[index], lines[index+1]
	if d.textFill(title) != d.textFill(next) || isPlain(title) || !isPlain(next) {
		return lines
	}
	return slices.DeleteFunc(lines, isPlain)
}

// withoutHeaders drops the filled lines at the top, if a line further down is the highlighted one.
func (d *detector) withoutHeaders(lines []*layout.Line) []*layout.Line {
	const maxHeaders = 2
	for headers := 1; headers <= maxHeaders && headers+1 < len(lines) && d.isHighlighted(lines[headers-1]); headers++ {
		if rest := lines[headers:]; count(rest, d.isHighlighted) == 1 {
			return rest
		}
	}
	return lines
}

// withoutCaptions drops a first or a last line that is set apart from the items, as a title or a hint is.
func (d *detector) withoutCaptions(lines []*layout.Line) []*layout.Line {
	if len(lines) > 2 && d.isCaption(lines[0], lines[1:]) {
		lines = lines[1:]
	}
	if last := len(lines) - 1; last > 1 && d.isCaption(lines[last], lines[:last]) {
		lines = lines[:last]
	}
	return lines
}

// isCaption reports whether a line starts left of items that line up, or is the only one in bold over them.
func (d *detector) isCaption(l *layout.Line, items []*layout.Line) bool {
	if d.isHighlighted(l) || !layout.HasWord(d.TextOf(l)) || unicode.IsDigit(d.At(l.Row, l.Start).Char) {
		return false
	}
	isBold := func(item *layout.Line) bool {
		return !d.isHighlighted(item) && d.wordStyle(item).Has(screen.Bold|screen.Underline)
	}
	areAligned := all(items, func(item *layout.Line) bool { return item.Start == items[0].Start })
	isOutdented := areAligned && l.Start < items[0].Start && isWordCell(d.At(l.Row, l.Start+1))
	isTitle := l.Row < items[0].Row && isBold(l) && count(items, isBold) == 0 && !strings.Contains(d.TextOf(l), "/")
	return isOutdented && len(items) > 2 || isTitle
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

// isDocument reports whether some lines are source code, or a highlighted title over its text.
func (d *detector) isDocument(lines []*layout.Line, current int) bool {
	source, numbers := 0, 0
	for _, l := range lines {
		text := d.TextOf(l)
		if sourceText.MatchString(text) {
			source++
		}
		// An editor numbers its blank lines too.
		if strings.Trim(text, "0123456789") == "" {
			numbers++
		}
	}
	if 4*source >= len(lines) || numbers > 0 && numbers < len(lines) {
		return true
	}
	// A title or a message is centred, and so does not line up with the line beside it.
	if len(lines) == 2 {
		return abs(lines[0].Start-lines[1].Start) > maxMarkWidth
	}
	return current == 0 && len(lines) > 1 && lines[0].Start > lines[1].Start+maxMarkWidth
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
	if d.Cursor.Row == current.Row {
		return d.Cursor.Col <= current.Start || d.Cursor.Col >= current.To-1
	}
	isAway := d.Cursor.Row < lines[0].Row || d.Cursor.Row > last.Row
	isPadded := d.FillAt(current.Row, current.End+1) == d.textFill(current)
	afterLast := d.Cursor.Row == last.Row && d.Cursor.Col >= last.End
	// A pager keeps its cursor in the bottom row, after its prompt.
	inBottomRow := d.Cursor.Row == d.Rows-1
	return d.FullScreen && isAway && isPadded || afterLast && !inBottomRow
}

// continuesTableRow reports whether a line is a later column of a highlighted row, after a vertical rule.
func (d *detector) continuesTableRow(l *layout.Line) bool {
	before := d.LineAt(l.Row, l.From-2)
	isAfterRule := before != nil && before.To < l.From && before.Pane.Box() == l.Pane.Box()
	return isAfterRule && d.TrailingFill(before) != l.Pane.Fill
}
