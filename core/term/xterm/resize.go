package xterm

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Resize wraps the lines of the main screen and the history again at the new width. The alternate
// screen is cropped, since its program redraws it.
func (t *Terminal) Resize(cols, rows int) {
	if cols == t.cols && rows == t.rows {
		return
	}
	beforeUpdate := t.update.frame
	t.EndSyncUpdate()
	t.expectRedraw(cols)
	t.resizeMain(cols, rows)
	t.resizeAlternate(cols, rows)
	t.cols, t.rows = cols, rows
	if !t.onMain() {
		t.moveTo(t.row, t.col)
	}
	t.resetMargins()
	t.extendTabStops()
	if beforeUpdate != nil {
		// The synchronized update goes on, so readers keep what fits of the screen from before it.
		t.update.frame = fitFrame(beforeUpdate, cols, rows)
		t.update.pushed = t.history.pushed
	}
}

// fitFrame crops a frame to a size, or extends it with blanks.
func fitFrame(frame *screen.Frame, cols, rows int) *screen.Frame {
	fitted := frame.Cropped(screen.Region{Width: cols, Height: rows})
	fitted.Cols = cols
	for len(fitted.Rows) < rows {
		fitted.Rows = append(fitted.Rows, blankRow)
	}
	fitted.Cursor.Row = min(frame.Cursor.Row, rows-1)
	fitted.Cursor.Col = min(frame.Cursor.Col, cols-1)
	return fitted
}

func (t *Terminal) resizeAlternate(cols, rows int) {
	grid := t.alternate.grid
	if grid == nil {
		return
	}
	kept := min(rows, len(grid))
	t.alternate.grid = slices.Concat(grid[:kept], blankGrid(rows-kept))
	for _, row := range t.alternate.grid {
		row.crop(cols)
	}
}

// resizeMain reflows the main screen and the history, and moves the cursors and the marks with their text.
func (t *Terminal) resizeMain(cols, rows int) {
	cursors := t.mainCursors()
	cursorAnchors := make([]*anchor, len(cursors))
	for index, cursor := range cursors {
		cursorAnchors[index] = new(t.anchorAt(*cursor))
	}
	usedRows, wasFull := t.usedRows(cursors[0].row)
	top := &anchor{row: t.history.pushed}
	text := reflow{
		rows:    usedRows,
		first:   t.history.first(),
		anchors: slices.Concat(t.markAnchors(), cursorAnchors, []*anchor{top}),
		cursor:  cursorAnchors[0],
		top:     top,
	}
	if t.redraw != nil {
		for index := range t.redraw.starts {
			text.anchors = append(text.anchors, &t.redraw.starts[index])
		}
	}
	text.rewrap(cols)

	start := text.viewportStart(rows, wasFull)
	t.history = history{limit: t.history.limit, pushed: text.first, overflowed: t.history.overflowed}
	for _, stored := range text.rows[:start] {
		t.history.push(stored.cells, stored.wrapped)
	}
	t.main.grid = blankGrid(rows)
	for index, stored := range text.rows[start:] {
		*t.main.grid[index] = row{cells: slices.Clip(slices.Clone(stored.cells)), wrapped: stored.wrapped}
	}
	for index, cursor := range cursors {
		at := t.positionOf(*cursorAnchors[index])
		cursor.row = max(0, min(at.Row, rows-1))
		cursor.col = min(at.Col, cols-1)
		cursor.pendingWrap = at.Col == cols
	}
}

// mainCursors returns the cursors that point into the main screen, starting with the one where its output goes on.
// While the alternate screen is shown, that is the saved one.
func (t *Terminal) mainCursors() []*cursor {
	if t.onMain() {
		return []*cursor{&t.cursor, &t.main.saved}
	}
	return []*cursor{&t.main.saved}
}

func (t *Terminal) markAnchors() []*anchor {
	var anchors []*anchor
	for index := range t.marks {
		anchors = append(anchors, &t.marks[index].anchor)
	}
	return anchors
}

// usedRows returns the history and the main screen down to the cursor or the last text, and
// whether that reaches the bottom.
func (t *Terminal) usedRows(cursorRow int) (rows []storedRow, full bool) {
	for index := range t.history.count {
		rows = append(rows, *t.history.at(index))
	}
	used := t.usedHeight(cursorRow)
	for _, row := range t.main.grid[:used] {
		rows = append(rows, storedRow{cells: row.cells, wrapped: row.wrapped})
	}
	return rows, used == t.rows
}

// usedHeight counts the rows of the main screen down to the cursor or the last text.
func (t *Terminal) usedHeight(cursorRow int) int {
	used := t.rows
	for used > cursorRow+1 && t.main.grid[used-1].isBlank() {
		used--
	}
	return used
}
