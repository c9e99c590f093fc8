package xterm

import (
	"cmp"
	"slices"
)

// reflow holds the history and the main screen as one list of rows while they are wrapped at a new width.
type reflow struct {
	rows []storedRow
	// first is the number that an anchor has for rows[0], both before and after.
	first int
	// anchors move with their text. Among them are the cursor and the top left cell of the viewport.
	anchors     []*anchor
	cursor, top *anchor
}

// line is the cells of a row together with those of the rows that it wraps into.
type line struct {
	cells []cell
	// anchors are those that point into the line. Until the line is cut into rows, their col is an index into cells.
	anchors []*anchor
}

// rewrap joins the rows into lines and cuts those at the new width.
func (r *reflow) rewrap(cols int) {
	lines, anchorsBelow := r.joinRows()
	oldCount := len(r.rows)
	r.rows = make([]storedRow, 0, oldCount)
	for _, line := range lines {
		// The spaces that were typed before the cursor are kept.
		keep := 0
		if slices.Contains(line.anchors, r.cursor) {
			keep = r.cursor.col
		}
		line.cells = trimBlanks(line.cells, keep)
		r.appendLine(line, cols)
	}
	for _, below := range anchorsBelow {
		below.row += len(r.rows) - oldCount
		below.col = min(below.col, cols-1)
	}
}

// joinRows returns the rows as lines, and the anchors that point below the last row. Anchors whose rows have left
// the history are in neither.
func (r *reflow) joinRows() ([]line, []*anchor) {
	anchors := slices.DeleteFunc(slices.Clone(r.anchors), func(a *anchor) bool { return a.row < r.first })
	slices.SortFunc(anchors, func(a, b *anchor) int { return cmp.Compare(a.row, b.row) })
	lines := make([]line, 0, len(r.rows))
	var current line
	for index, row := range r.rows {
		for len(anchors) > 0 && anchors[0].row == r.first+index {
			anchors[0].col += len(current.cells)
			current.anchors = append(current.anchors, anchors[0])
			anchors = anchors[1:]
		}
		current.cells = append(current.cells, row.cells...)
		if !row.wrapped || index == len(r.rows)-1 {
			lines = append(lines, current)
			current = line{}
		}
	}
	return lines, anchors
}

// appendLine cuts a line into rows, and gives each of its anchors its new place.
func (r *reflow) appendLine(l line, cols int) {
	anchors := l.anchors
	slices.SortFunc(anchors, func(a, b *anchor) int { return cmp.Compare(a.col, b.col) })
	textEnd := l.textEnd()
	start := 0
	for {
		end := l.rowEnd(start, cols)
		isLast := end >= textEnd
		for len(anchors) > 0 && (isLast || anchors[0].col < end) {
			anchors[0].row = r.first + len(r.rows)
			anchors[0].col = fitColumn(anchors[0].col-start, end-start, cols)
			anchors = anchors[1:]
		}
		r.rows = append(r.rows, storedRow{cells: l.cells[start:end], wrapped: !isLast})
		if isLast {
			return
		}
		start = end
	}
}

// textEnd returns the length of the line without the erased cells at its end. Those hold only a background colour,
// which is not worth rows of its own.
func (l line) textEnd() int {
	end := len(l.cells)
	for end > 0 && l.cells[end-1].char == 0 {
		end--
	}
	return end
}

// rowEnd returns where the row that begins at start ends. It never ends inside a wide character.
func (l line) rowEnd(start, cols int) int {
	end := min(start+cols, len(l.cells))
	if end < len(l.cells) && l.cells[end].char&wideTail != 0 {
		end--
	}
	return end
}

// fitColumn brings an anchor's column onto the screen. It stays just past the last column, which stands for a pending
// wrap, only if its row is full.
func fitColumn(col, rowLength, cols int) int {
	if col == cols && rowLength == cols {
		return col
	}
	return min(col, cols-1)
}

// viewportStart returns the index of the first row that a viewport of the given height shows. The top row stays on
// top, unless text would then pass the bottom. A viewport that was full stays full, by taking rows from the history.
func (r *reflow) viewportStart(height int, wasFull bool) int {
	start := max(0, len(r.rows)-height)
	if wasFull {
		return start
	}
	return max(start, min(r.top.row, r.cursor.row)-r.first)
}
