package xterm

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/term/parser"
)

// redraw handles the output that follows a change of width, up to its first text.
//
// A line editor answers a resize by moving back over the rows that it has drawn, and drawing them again. It counts
// those rows as they were, because xterm does not reflow. On reflowed text it would stop short and leave a copy of
// its prompt, or go too far and draw over the output above. So redraw follows the cursor through the old layout too.
// When the program erases or writes in a row that it has moved back to, the rows from there down are put back as
// xterm would have them. If it never moves back, they stay reflowed.
type redraw struct {
	terminal *Terminal
	// oldRows is the main screen before the resize, down to its last text or the cursor.
	oldRows []*row
	// starts has the place to which the first cell of each old row has been reflowed.
	starts []anchor
	// oldCursor is where the cursor would be among oldRows, and movedBack says that it has been sent to another row
	// or to the left edge.
	oldCursor position
	movedBack bool
	// restored is the first of oldRows that has been put back, or their number if none has.
	restored int
}

// expectRedraw is called before the main screen is reflowed to a new size.
func (t *Terminal) expectRedraw(cols int) {
	if t.redraw != nil && !t.redraw.movedBack {
		return // The program has not reacted to the last resize, so it still counts by the layout before that.
	}
	t.redraw = nil
	if cols == t.cols || !t.onMain() {
		return
	}
	used := t.usedHeight(t.row)
	t.redraw = &redraw{terminal: t, oldRows: t.grid[:used], oldCursor: t.position, restored: used}
	for index := range used {
		t.redraw.starts = append(t.redraw.starts, anchor{row: t.history.pushed + index})
	}
}

func (r *redraw) isOver() bool { return r.terminal.redraw != r }

func (r *redraw) end() { r.terminal.redraw = nil }

// Print implements parser.Handler.
func (r *redraw) Print(text []byte) {
	if len(text) > 0 {
		r.restoreFromCursor()
		r.end()
	}
	r.terminal.Print(text)
}

// Execute implements parser.Handler.
func (r *redraw) Execute(control byte) {
	switch control {
	case '\r':
		r.moveToColumn(0)
	case '\n':
		r.moveByRows(1)
	case '\a':
		// The bell leaves the cursor where it is.
	default:
		r.end()
	}
	r.terminal.Execute(control)
}

// CSI implements parser.Handler.
func (r *redraw) CSI(s *parser.Sequence) {
	t := r.terminal
	if s.Prefix == 0 && s.Intermediate == 0 {
		r.follow(s)
		t.CSI(s)
		return
	}
	// Most of these set a mode or ask a question, and line editors send them before they redraw.
	before := t.position
	t.CSI(s)
	if t.position != before || !t.onMain() {
		r.end()
	}
}

// follow takes note of a sequence with neither a prefix nor an intermediate byte, before the terminal performs it.
func (r *redraw) follow(s *parser.Sequence) {
	count := s.Count(0)
	switch s.Final {
	case 'A': // CUU
		r.moveByRows(-count)
	case 'B': // CUD
		r.moveByRows(count)
	case 'C': // CUF
		r.moveToColumn(r.oldCursor.col + count)
	case 'D': // CUB
		r.moveToColumn(r.oldCursor.col - count)
	case 'E': // CNL
		r.moveByRows(count)
		r.moveToColumn(0)
	case 'F': // CPL
		r.moveByRows(-count)
		r.moveToColumn(0)
	case 'G': // CHA
		r.moveToColumn(count - 1)
	case 'K': // EL
		r.restoreFromCursor()
	case 'J': // ED
		if s.Param(0) == eraseToEnd {
			r.restoreFromCursor()
		} else {
			r.end()
		}
	case 'm': // SGR leaves the cursor where it is.
	default: // A program that addresses the cursor, or asks where it is, goes by the screen as it is now.
		r.end()
	}
}

// ESC implements parser.Handler.
func (r *redraw) ESC(intermediate, final byte) {
	// terminfo's sgr0 selects a character set, and a backslash ends a string such as a title.
	leavesCursor := intermediate == '(' || final == '\\' || final == '=' || final == '>'
	if !leavesCursor {
		r.end()
	}
	r.terminal.ESC(intermediate, final)
}

// OSC implements parser.Handler.
func (r *redraw) OSC(data []byte, terminator string) { r.terminal.OSC(data, terminator) }

// DCS implements parser.Handler.
func (r *redraw) DCS(header *parser.Sequence, data []byte) { r.terminal.DCS(header, data) }

func (r *redraw) moveByRows(count int) {
	r.oldCursor.row = max(0, r.oldCursor.row+count)
	r.movedBack = true
}

func (r *redraw) moveToColumn(col int) {
	r.oldCursor.col = max(0, col)
	if col <= 0 {
		r.movedBack = true
	}
}

// restoreFromCursor puts back the old rows from the one that the program has moved to, and takes the cursor there.
func (r *redraw) restoreFromCursor() {
	target := r.oldCursor.row
	if r.isOver() || !r.movedBack || target >= len(r.oldRows) {
		return
	}
	t := r.terminal
	if target < r.restored {
		r.restoreFrom(target)
	}
	t.moveTo(r.starts[target].row-t.history.pushed, r.oldCursor.col)
}

// restoreFrom replaces the reflowed text of the old rows from first on by those rows, cropped to the screen.
// Marks stay where they are, since the text that the program draws will wrap as the reflowed text did.
func (r *redraw) restoreFrom(first int) {
	t := r.terminal
	start := r.starts[first]
	// The resize may have pushed old rows into the history, or even out of it.
	top := max(t.history.first(), min(r.starts[0].row, t.history.pushed))
	rows := t.takeRowsFrom(top)

	var restoredBefore []*row
	if r.restored < len(r.oldRows) {
		end := max(0, min(r.starts[r.restored].row-top, len(rows)))
		rows, restoredBefore = rows[:end], rows[end:]
	}
	rows = textBefore(rows, anchor{row: start.row - top, col: start.col})
	textHeight := len(rows) + len(r.oldRows) - first
	for index := first; index < len(r.oldRows); index++ {
		r.starts[index] = anchor{row: top + len(rows) + index - first}
	}
	for _, old := range r.oldRows[first:r.restored] {
		old.crop(t.cols)
	}
	rows = slices.Concat(rows, r.oldRows[first:r.restored], restoredBefore)
	t.putRows(rows[:min(len(rows), textHeight)])
	r.restored = first
}

// textBefore cuts rows at a place in them, and ends the line there.
func textBefore(rows []*row, end anchor) []*row {
	if end.row < 0 {
		return nil
	}
	if end.row < len(rows) && end.col > 0 {
		rows[end.row].crop(end.col)
		end.row++
	}
	rows = rows[:min(end.row, len(rows))]
	// zsh fills a row with spaces to get its prompt onto the next, and those need no rows of their own.
	for len(rows) > 1 && rows[len(rows)-1].isBlank() && rows[len(rows)-2].wrapped {
		rows = rows[:len(rows)-1]
	}
	if len(rows) > 0 {
		last := rows[len(rows)-1]
		last.crop(len(last.cells))
	}
	return rows
}

// takeRowsFrom returns the main screen, preceded by the rows from the given number on, which it removes from the
// history.
func (t *Terminal) takeRowsFrom(number int) []*row {
	rows := make([]*row, t.history.pushed-number)
	for index := range slices.Backward(rows) {
		rows[index] = t.history.pop()
	}
	t.update.pushed = min(t.update.pushed, number)
	return append(rows, t.main.grid...)
}

// putRows makes rows the main screen. Those at the top that do not fit go into the history.
func (t *Terminal) putRows(rows []*row) {
	overflow := max(0, len(rows)-t.rows)
	for _, row := range rows[:overflow] {
		t.history.push(row.cells, row.wrapped)
	}
	t.main.grid = blankGrid(t.rows)
	copy(t.main.grid, rows[overflow:])
}
