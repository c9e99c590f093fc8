// Package term defines what a session needs from a terminal emulator.
package term

import "github.com/tuiharness/tuiharness/core/screen"

// Options describe a new terminal.
type Options struct {
	Cols, Rows int
	// Scrollback is the most rows of history to keep.
	Scrollback int
	Theme      *screen.Theme
	// Graphemes turns on width by grapheme cluster (mode 2027), at the start and after each full reset.
	Graphemes bool
}

// Emulator turns a program's output into frames. It has no I/O, lock or clock of its own.
type Emulator interface {
	// TERM names a terminfo entry that the emulator implements.
	TERM() string
	// Graphemes reports whether the terminal was made with that option, and implements it.
	Graphemes() bool
	// Write takes output, cut anywhere, and returns the replies to the queries in it.
	// They are valid until the next Write.
	Write(output []byte) (replies []byte)
	// Resize changes the size of the screen.
	Resize(cols, rows int)

	// Frame returns the viewport, without history.
	Frame() *screen.Frame
	// History returns the newest rows of scrollback, at most limit and oldest first. It is never nil.
	History(limit int) []*screen.Row
	// HasOlderHistory reports whether History(limit) lacks its start, because of that limit or of the terminal's own.
	// Rows that the program has erased do not count.
	HasOlderHistory(limit int) bool
	// Scrolled counts the rows that have entered the history since the last resize, from any starting number.
	Scrolled() int
	// Modes returns the settings that decide how input is encoded.
	Modes() screen.Modes
	// Details returns what the program has told the terminal besides what to draw.
	Details() screen.Details

	// DrawingLeftovers describes the settings that would change how later text is drawn, as in "wrapping is off". Those
	// that Frame and Modes show are not among them.
	DrawingLeftovers() []string

	// Dump returns output that brings a terminal of this size to the same picture, and as far as
	// possible to the same state, without the history and with the secrets hidden.
	Dump(secrets []string) string

	// SyncUpdateID identifies the synchronized update (mode 2026) in progress. It is 0 if there is none.
	// While there is one, Frame and History show the terminal as it was before the update.
	SyncUpdateID() uint64
	// EndSyncUpdate ends a synchronized update that the program has left open.
	EndSyncUpdate()
}
