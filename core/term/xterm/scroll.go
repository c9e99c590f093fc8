package xterm

import "slices"

func (t *Terminal) isFullWidth() bool { return t.left == 0 && t.right == t.cols-1 }

func (t *Terminal) inColumns() bool { return t.col >= t.left && t.col <= t.right }

func (t *Terminal) inMargins() bool { return t.row >= t.top && t.row <= t.bottom && t.inColumns() }

// index is IND.
func (t *Terminal) index() {
	t.pendingWrap = false
	switch {
	case t.row != t.bottom:
		t.row = min(t.row+1, t.rows-1)
	case t.inColumns():
		t.scrollUp(1)
	}
}

// reverseIndex is RI.
func (t *Terminal) reverseIndex() {
	t.pendingWrap = false
	switch {
	case t.row != t.top:
		t.row = max(t.row-1, 0)
	case t.inColumns():
		t.insertRows(t.top, 1)
	}
}

// scrollUp is SU. Rows that leave by the top of the main screen become history.
func (t *Terminal) scrollUp(count int) {
	count = min(count, t.bottom-t.top+1)
	if t.top > 0 || !t.onMain() || !t.isFullWidth() {
		t.deleteRows(t.top, count)
		return
	}
	for _, row := range t.grid[:count] {
		t.history.push(row.cells, row.wrapped)
	}
	t.pullUp(0, count)
}

// deleteRows removes rows at from, and brings in blank ones at the bottom margin.
func (t *Terminal) deleteRows(from, count int) {
	t.unwrap(from - 1)
	t.pullUp(from, min(count, t.bottom-from+1))
}

// pullUp moves the rows between from and the bottom margin up by count, and blanks those that are left below.
func (t *Terminal) pullUp(from, count int) {
	region := t.grid[from : t.bottom+1]
	kept := len(region) - count
	switch {
	case !t.isFullWidth():
		for index, row := range region[:kept] {
			row.copyFrom(region[index+count], t.left, t.right+1, t.cols)
		}
	case count == 1: // This is every line feed at the bottom, and it is faster than rotate.
		first := region[0]
		copy(region, region[1:])
		region[kept] = first
	default:
		rotate(region, count)
	}
	t.eraseInMargins(region[kept:])
}

// insertRows puts blank rows at from, and drops those that pass the bottom margin.
func (t *Terminal) insertRows(from, count int) {
	region := t.grid[from : t.bottom+1]
	count = min(count, len(region))
	if t.isFullWidth() {
		rotate(region, len(region)-count)
	} else {
		for index := len(region) - 1; index >= count; index-- {
			region[index].copyFrom(region[index-count], t.left, t.right+1, t.cols)
		}
	}
	t.eraseInMargins(region[:count])
	t.unwrap(from - 1)
	t.unwrap(t.bottom)
}

// rotate moves the first count rows to the end.
func rotate(rows []*row, count int) {
	slices.Reverse(rows[:count])
	slices.Reverse(rows[count:])
	slices.Reverse(rows)
}

func (t *Terminal) eraseInMargins(rows []*row) {
	for _, row := range rows {
		row.erase(t.left, t.right+1, t.cols, t.blank())
	}
}

// unwrap ends the line at a row whose continuation has gone. Row -1 is the newest of the history.
func (t *Terminal) unwrap(row int) {
	switch {
	case row >= 0:
		t.grid[row].wrapped = false
		t.grid[row].dirty = true
	case t.onMain() && t.history.count > 0:
		t.history.at(t.history.count - 1).wrapped = false
	}
}

// shiftColumns moves the columns between from and the right margin by count, in every row inside the margins. A
// negative count moves them left.
func (t *Terminal) shiftColumns(from, count int) {
	if !t.inMargins() {
		return
	}
	for _, row := range t.grid[t.top : t.bottom+1] {
		row.shift(from, t.right+1, count, t.cols, t.blank())
	}
}

// setMargins is DECSTBM or DECSLRM. It stores from and to, which count from 1 as the program gave them, in first
// and last. The size is the screen's height or width.
func (t *Terminal) setMargins(first, last *int, from, to, size int) {
	if to == 0 || to > size {
		to = size
	}
	if from < to {
		*first, *last = from-1, to-1
		t.moveToAddress(0, 0)
	}
}
