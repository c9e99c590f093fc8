package xterm

import "slices"

const tabWidth = 8

type position struct{ row, col int }

// cursor is all that DECSC saves.
type cursor struct {
	position
	// pendingWrap says that a character was just written in the last column, so the next one wraps.
	pendingWrap bool
	// origin is DECOM, in which coordinates count from the margins.
	origin   bool
	pen      pen
	charsets charsets
}

// moveTo puts the cursor on the nearest cell of the screen.
func (t *Terminal) moveTo(row, col int) {
	t.row = max(0, min(row, t.rows-1))
	t.col = max(0, min(col, t.cols-1))
	t.pendingWrap = false
}

// home returns the cell that a program's coordinates count from.
func (t *Terminal) home() position {
	if t.origin {
		return position{row: t.top, col: t.left}
	}
	return position{}
}

// address returns the cursor in the program's coordinates, from 0.
func (t *Terminal) address() position {
	home := t.home()
	return position{row: max(0, t.row-home.row), col: max(0, t.col-home.col)}
}

// moveToAddress is CUP. In origin mode the cursor stays inside the margins.
func (t *Terminal) moveToAddress(row, col int) {
	if t.origin {
		row = min(t.top+max(0, row), t.bottom)
		col = min(t.left+max(0, col), t.right)
	}
	t.moveTo(row, col)
}

// Relative moves stop at a margin, unless they start beyond it.

func (t *Terminal) leftEdge() int {
	if t.col < t.left {
		return 0
	}
	return t.left
}

func (t *Terminal) rightEdge() int {
	if t.col > t.right {
		return t.cols - 1
	}
	return t.right
}

func (t *Terminal) moveUp(count int) {
	edge := t.top
	if t.row < t.top {
		edge = 0
	}
	t.moveTo(max(edge, t.row-count), t.col)
}

func (t *Terminal) moveDown(count int) {
	edge := t.bottom
	if t.row > t.bottom {
		edge = t.rows - 1
	}
	t.moveTo(min(edge, t.row+count), t.col)
}

func (t *Terminal) moveRight(count int) { t.moveTo(t.row, min(t.rightEdge(), t.col+count)) }

// moveLeft, in mode 45, continues at the end of a row that wrapped.
func (t *Terminal) moveLeft(count int) {
	if t.flags.reverseWrap && t.flags.autowrap {
		if t.pendingWrap {
			count--
		}
		for count > t.col-t.leftEdge() && t.row > 0 && t.grid[t.row-1].wrapped {
			count -= t.col - t.leftEdge() + 1
			t.moveTo(t.row-1, t.right)
		}
	}
	t.moveTo(t.row, max(t.leftEdge(), t.col-count))
}

func (t *Terminal) carriageReturn() {
	t.col = t.leftEdge()
	t.pendingWrap = false
}

func (t *Terminal) saveCursor() { t.saved = t.cursor }

func (t *Terminal) restoreCursor() {
	t.cursor = t.saved
	// The margins or the size may have changed since the cursor was saved, so it is brought back inside them.
	at := t.address()
	t.moveToAddress(at.row, at.col)
	t.pendingWrap = t.saved.pendingWrap && t.col == t.rightEdge()
}

// extendTabStops fits the tab stops to the width, with the default ones in new columns.
func (t *Terminal) extendTabStops() {
	kept := min(len(t.tabStops), t.cols)
	t.tabStops = slices.Grow(t.tabStops[:kept], t.cols-kept)
	for col := kept; col < t.cols; col++ {
		t.tabStops = append(t.tabStops, col%tabWidth == 0)
	}
}

// As in xterm, tabs in either direction leave a pending wrap as it is.

func (t *Terminal) tabForward(count int) {
	edge := t.rightEdge()
	for count > 0 && t.col < edge {
		t.col++
		if t.tabStops[t.col] {
			count--
		}
	}
}

func (t *Terminal) tabBackward(count int) {
	edge := t.home().col
	for count > 0 && t.col > edge {
		t.col--
		if t.tabStops[t.col] {
			count--
		}
	}
}

// clearTabStops is TBC.
func (t *Terminal) clearTabStops(which int) {
	const atCursor, all = 0, 3
	switch which {
	case atCursor:
		t.tabStops[t.col] = false
	case all:
		clear(t.tabStops)
	}
}

// setCursorShape ignores a number that names no shape.
func (t *Terminal) setCursorShape(number int) {
	const steadyBar = 6
	if number <= steadyBar {
		t.cursorShape = number
	}
}
