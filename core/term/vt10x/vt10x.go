// Package vt10x adapts hinshun/vt10x, a basic terminal, to term.Emulator.
package vt10x

import (
	"bytes"

	vt "github.com/hinshun/vt10x"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/palette"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

// The bits of vt.Glyph.Mode, which the library does not export.
const (
	glyphReverse = 1 << iota
	glyphUnderline
	glyphBold
	_
	glyphItalic
	glyphBlink
	glyphWrap
)

// Terminal is a vt10x terminal behind a filter that passes on only what it reads correctly.
type Terminal struct {
	inner  vt.Terminal
	parser parser.Parser
	// pending is filtered output that the library has not been given yet.
	pending []byte
	replies bytes.Buffer
	title   string
	bells   int
	colors  palette.Colors

	insert bool
	// alternateScroll is mode 1007.
	alternateScroll bool
	// lineDrawing says for G0 and G1 whether the set is DEC Special Graphics, and shift which of the two is in use.
	lineDrawing [2]bool
	shift       int
}

var _ term.Emulator = (*Terminal)(nil)

// New returns a blank terminal. It has no scrollback and no theme.
func New(options term.Options) *Terminal {
	t := &Terminal{}
	t.inner = vt.New(vt.WithSize(options.Cols, options.Rows), vt.WithWriter(&t.replies))
	return t
}

// TERM names an old xterm: one with eight colours, and without REP, dim or bracketed paste.
func (t *Terminal) TERM() string { return "xterm-xfree86" }

// Graphemes is always false: each code point takes one cell.
func (t *Terminal) Graphemes() bool { return false }

// Write implements term.Emulator.
func (t *Terminal) Write(output []byte) []byte {
	t.replies.Reset()
	t.parser.Parse(output, filter{t})
	t.flush()
	return t.replies.Bytes()
}

func (t *Terminal) flush() {
	pending := t.pending
	t.pending = t.pending[:0]
	// The library unlocks itself as it panics, so it can go on with the next output.
	defer func() { _ = recover() }()
	_, _ = t.inner.Write(pending) // It reads from memory, which cannot fail.
}

// Resize crops or extends the rows. Nothing is reflowed.
func (t *Terminal) Resize(cols, rows int) { t.inner.Resize(cols, rows) }

// Frame implements term.Emulator.
func (t *Terminal) Frame() *screen.Frame {
	cols, rows := t.inner.Size()
	cursor := t.inner.Cursor()
	position := screen.Position{Row: cursor.Y, Col: cursor.X}
	frame := &screen.Frame{
		Cols:      cols,
		Rows:      make([]*screen.Row, rows),
		Cursor:    screen.Cursor{Position: position, Visible: t.inner.CursorVisible()},
		Title:     t.title,
		Alternate: t.has(vt.ModeAltScreen),
		Palette:   t.colors.Palette(),
	}
	var builder screen.RowBuilder
	for row := range rows {
		for col := range cols {
			glyph := t.inner.Cell(col, row)
			builder.SetStyle(styleOf(glyph))
			builder.AddRune(max(glyph.Char, ' '), 1)
		}
		wrapped := t.inner.Cell(cols-1, row).Mode&glyphWrap != 0
		frame.Rows[row] = builder.Finish(wrapped)
	}
	return frame
}

// glyphAttrs pairs each bit of vt.Glyph.Mode with the attribute that it stands for.
var glyphAttrs = []struct {
	bit   int16
	attrs screen.Attrs
}{
	{bit: glyphReverse, attrs: screen.Reverse},
	{bit: glyphUnderline, attrs: screen.Attrs(0).WithUnderline(1)},
	{bit: glyphBold, attrs: screen.Bold},
	{bit: glyphItalic, attrs: screen.Italic},
	{bit: glyphBlink, attrs: screen.Blink},
}

func styleOf(glyph vt.Glyph) screen.Style {
	style := screen.Style{FG: colorOf(glyph.FG), BG: colorOf(glyph.BG)}
	for _, pair := range glyphAttrs {
		if glyph.Mode&pair.bit != 0 {
			style.Attrs |= pair.attrs
		}
	}
	if style.Has(screen.Reverse) { // The library has already swapped the colours of reversed text.
		style.FG, style.BG = style.BG, style.FG
	}
	return style
}

func colorOf(color vt.Color) screen.Color {
	value := int(color)
	switch {
	case color >= vt.DefaultFG:
		return screen.DefaultColor
	case color.ANSI():
		return screen.Named(value)
	case value < 256:
		return screen.Indexed(value)
	default:
		return screen.RGB(value>>16, value>>8, value)
	}
}

// History is always empty.
func (t *Terminal) History(int) []*screen.Row { return []*screen.Row{} }

// HasOlderHistory is always false, since vt10x does not tell when a row scrolls away.
func (t *Terminal) HasOlderHistory(int) bool { return false }

// Scrolled is always 0.
func (t *Terminal) Scrolled() int { return 0 }

// Modes implements term.Emulator.
func (t *Terminal) Modes() screen.Modes {
	modes := screen.Modes{
		ApplicationCursor: t.has(vt.ModeAppCursor),
		ApplicationKeypad: t.has(vt.ModeAppKeypad),
		Focus:             t.has(vt.ModeFocus),
		Newline:           t.has(vt.ModeCRLF),
		AlternateScroll:   t.alternateScroll && t.has(vt.ModeAltScreen),
	}
	switch {
	case t.has(vt.ModeMouseX10):
		modes.Mouse = screen.MousePress
	case t.has(vt.ModeMouseButton):
		modes.Mouse = screen.MouseClick
	case t.has(vt.ModeMouseMotion):
		modes.Mouse = screen.MouseDrag
	case t.has(vt.ModeMouseMany):
		modes.Mouse = screen.MouseAny
	}
	if t.has(vt.ModeMouseSgr) {
		modes.MouseEncoding = screen.MouseSGR
	}
	return modes
}

func (t *Terminal) has(mode vt.ModeFlag) bool { return t.inner.Mode()&mode != 0 }

// Details implements term.Emulator.
func (t *Terminal) Details() screen.Details {
	return screen.Details{Bells: t.bells, Marks: []screen.Mark{}, Status: []screen.Status{}, Modes: t.Modes()}
}

// DrawingLeftovers implements term.Emulator. The library keeps most of these settings to itself.
func (t *Terminal) DrawingLeftovers() []string { return nil }

// Dump restores the picture alone.
func (t *Terminal) Dump(secrets []string) string {
	setup := "\x1bc" + t.colors.Dump()
	if t.has(vt.ModeAltScreen) {
		setup += "\x1b[?1049h"
	}
	return setup + t.Frame().Redacted(secrets).Redraw()
}

// SyncUpdateID is always 0: there are no synchronized updates.
func (t *Terminal) SyncUpdateID() uint64 { return 0 }

// EndSyncUpdate does nothing.
func (t *Terminal) EndSyncUpdate() {}
