package xterm

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
)

// synchronizedUpdate is the state of mode 2026. During an update, output is still carried out, so that queries
// inside it are answered, but readers see what came before it.
type synchronizedUpdate struct {
	// id counts the updates.
	id uint64
	// frame is the viewport from before the update. It is nil between updates.
	frame *screen.Frame
	// pushed is the value of history.pushed at the start of the update.
	pushed int
	// eraseBefore, if not 0, is the value of history.pushed at the update's latest ED 3. The rows before it are
	// dropped when the update ends.
	eraseBefore int
}

func (t *Terminal) synchronize(begin bool) {
	if !begin {
		t.EndSyncUpdate()
	} else if t.update.frame == nil {
		t.update = synchronizedUpdate{id: t.update.id + 1, frame: t.Frame(), pushed: t.history.pushed}
	}
}

// SyncUpdateID implements term.Emulator.
func (t *Terminal) SyncUpdateID() uint64 {
	if t.update.frame == nil {
		return 0
	}
	return t.update.id
}

// EndSyncUpdate implements term.Emulator.
func (t *Terminal) EndSyncUpdate() {
	if t.update.eraseBefore > 0 {
		t.history.dropBefore(t.update.eraseBefore)
	}
	t.update = synchronizedUpdate{id: t.update.id}
}

func (t *Terminal) eraseHistory() {
	if t.update.frame != nil {
		t.update.eraseBefore = t.history.pushed
	} else {
		t.history.dropBefore(t.history.pushed)
	}
}

// Frame renders only the rows that have changed since the last one.
func (t *Terminal) Frame() *screen.Frame {
	if t.update.frame != nil {
		return t.update.frame
	}
	return t.frameOf(t.buffer)
}

func (t *Terminal) frameOf(shown *buffer) *screen.Frame {
	rows := make([]*screen.Row, t.rows)
	for index, row := range shown.grid {
		if row.dirty || row.rendered == nil {
			row.rendered = t.render(row.cells, row.wrapped)
			row.dirty = false
		}
		rows[index] = row.rendered
	}
	position := screen.Position{Row: t.row, Col: t.col}
	return &screen.Frame{
		Cols:        t.cols,
		Rows:        rows,
		Cursor:      screen.Cursor{Position: position, Visible: t.flags.cursorVisible},
		CursorShape: t.cursorShapeName(),
		Title:       t.title,
		Alternate:   !t.onMain(),
		PendingWrap: t.pendingWrap,
		Palette:     t.colors.Palette(),
	}
}

// cursorShapeName reads the parameter of DECSCUSR. After 0 for the default, each shape has two numbers: one for a
// blinking cursor and one for a steady one.
func (t *Terminal) cursorShapeName() string { return screen.CursorShapes[max(0, t.cursorShape-1)/2] }

// History implements term.Emulator. It is the main screen's, whichever screen is shown.
func (t *Terminal) History(limit int) []*screen.Row {
	end := t.shownHistory()
	rows := make([]*screen.Row, min(limit, end))
	for index := range rows {
		stored := t.history.at(end - len(rows) + index)
		rows[index] = t.render(stored.cells, stored.wrapped)
	}
	return rows
}

// HasOlderHistory implements term.Emulator.
func (t *Terminal) HasOlderHistory(limit int) bool {
	return t.history.overflowed || t.shownHistory() > limit
}

// shownHistory counts the rows of history, without those that an open synchronized update has added.
func (t *Terminal) shownHistory() int {
	if t.update.frame != nil {
		return max(0, t.update.pushed-t.history.first())
	}
	return t.history.count
}

// Scrolled implements term.Emulator.
func (t *Terminal) Scrolled() int {
	if t.update.frame != nil {
		return t.update.pushed
	}
	return t.history.pushed
}

var blankRow = &screen.Row{}

func (t *Terminal) render(cells []cell, wrapped bool) *screen.Row {
	if len(cells) == 0 && !wrapped {
		return blankRow
	}
	var current pen
	for _, c := range cells {
		if c.char&wideTail != 0 {
			continue
		}
		if c.pen != current {
			current = c.pen
			t.builder.SetStyle(t.styleOf(current))
		}
		width := 1
		if c.char&wideHead != 0 {
			width = 2
		}
		if c.char&clusterFlag != 0 {
			text := t.clusters.text(c.char & charMask)
			t.builder.Add(screen.Cell{Text: text, Width: width, Style: t.styleOf(current)})
		} else {
			t.builder.AddRune(max(' ', rune(c.char&charMask)), width)
		}
	}
	rendered := t.builder.Finish(wrapped)
	rendered.TrailingSpaces = trailingSpaces(cells)
	return rendered
}

// trailingSpaces counts the cells after the text, up to the last that holds a space. An erased or skipped cell holds
// no character.
func trailingSpaces(cells []cell) int32 {
	var count int32
	for _, c := range slices.Backward(cells) {
		if c.char > ' ' {
			break
		}
		if c.char == ' ' || count > 0 {
			count++
		}
	}
	return count
}

func (t *Terminal) styleOf(p pen) screen.Style {
	return screen.Style{FG: p.fg, BG: p.bg, Attrs: p.attrs, Link: t.links.text(uint32(p.link))}
}
