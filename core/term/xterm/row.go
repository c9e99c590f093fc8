package xterm

import "github.com/tuiharness/tuiharness/core/screen"

// pen is how the next character will look.
type pen struct {
	fg, bg screen.Color
	attrs  screen.Attrs
	// link is an id in Terminal.links, or 0.
	link uint16
}

// cell has no pointers, so that the garbage collector never scans a grid. The zero cell is blank.
type cell struct {
	// char holds the flags below and a code point. With clusterFlag it holds an id in Terminal.clusters instead.
	char uint32
	pen
}

const (
	clusterFlag = 1 << 29
	// A wide character is a head followed by a tail. Neither ever stands alone.
	wideHead = 1 << 30
	wideTail = 1 << 31
	charMask = clusterFlag - 1
)

func (c cell) isBlank() bool { return c == cell{} || c == cell{char: ' '} }

// row is one row of a grid.
type row struct {
	// cells ends at the last column that was written, so that clearing and copying a short row is cheap.
	cells []cell
	// wrapped says that the row's text continues on the next row.
	wrapped bool
	// dirty says that rendered is out of date.
	dirty    bool
	rendered *screen.Row
}

func blankGrid(rows int) []*row {
	grid := make([]*row, rows)
	storage := make([]row, rows)
	for index := range grid {
		grid[index] = &storage[index]
	}
	return grid
}

func (r *row) isBlank() bool { return len(trimBlanks(r.cells, 0)) == 0 }

// trimBlanks cuts the blanks off the end of cells, but leaves at least keep cells.
func trimBlanks(cells []cell, keep int) []cell {
	for len(cells) > keep && cells[len(cells)-1].isBlank() {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// crop cuts the row to at most cols columns, and ends its line.
func (r *row) crop(cols int) {
	r.splitWide(cols)
	r.cells = r.cells[:min(cols, len(r.cells))]
	r.wrapped = false
	r.dirty = true
}

// extend makes sure that the row has cells up to end, and room for cols.
func (r *row) extend(end, cols int) {
	r.dirty = true
	if cap(r.cells) < cols {
		r.cells = append(make([]cell, 0, cols), r.cells...)
	}
	if used := len(r.cells); end > used {
		r.cells = r.cells[:end]
		clear(r.cells[used:])
	}
}

// repairWide blanks the half of a wide character that a change has left alone on either side of col.
func (r *row) repairWide(col int) {
	head := col > 0 && col <= len(r.cells) && r.cells[col-1].char&wideHead != 0
	tail := col < len(r.cells) && r.cells[col].char&wideTail != 0
	if head && !tail {
		r.cells[col-1].char = 0
	} else if tail && !head {
		r.cells[col].char = 0
	}
}

// splitWide blanks a wide character that lies across the left edge of col.
func (r *row) splitWide(col int) {
	if col < len(r.cells) && r.cells[col].char&wideTail != 0 {
		r.cells[col-1].char, r.cells[col].char = 0, 0
	}
}

// erase fills the columns [from, to) with a blank.
func (r *row) erase(from, to, cols int, blank cell) {
	r.splitWide(from)
	r.splitWide(to)
	r.dirty = true
	if to >= cols {
		r.wrapped = false
	}
	if blank == (cell{}) && to >= len(r.cells) {
		r.cells = r.cells[:min(from, len(r.cells))]
		return
	}
	r.extend(to, cols)
	for col := range r.cells[from:to] {
		r.cells[from+col] = blank
	}
}

// shift moves the columns [from, to) right by count, or left if it is negative, and blanks the gap.
func (r *row) shift(from, to, count, cols int, blank cell) {
	width := to - from
	count = max(-width, min(count, width))
	wrapped := r.wrapped
	r.extend(to, cols)
	r.splitWide(from)
	r.splitWide(to)
	if count > 0 {
		r.splitWide(to - count)
		copy(r.cells[from+count:to], r.cells[from:to])
		clear(r.cells[from : from+count])
		r.erase(from, from+count, cols, blank)
	} else {
		r.splitWide(from - count)
		copy(r.cells[from:to], r.cells[from-count:to])
		clear(r.cells[to+count : to])
		r.erase(to+count, to, cols, blank)
	}
	// Erasing up to the last column has ended the line, but a shift must leave it as it was.
	r.wrapped = wrapped
	if wrapped {
		r.extend(to, cols)
	}
}

// copyFrom takes over the columns [from, to) of another row.
func (r *row) copyFrom(source *row, from, to, cols int) {
	for _, each := range []*row{r, source} {
		each.extend(to, cols)
		each.splitWide(from)
		each.splitWide(to)
	}
	copy(r.cells[from:to], source.cells[from:to])
}
