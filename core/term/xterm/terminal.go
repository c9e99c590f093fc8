// Package xterm is a headless terminal that behaves as xterm does. docs/internals/terminals.md lists the
// sequences that it implements, its bounds and its known deviations.
package xterm

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/palette"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

// maxReplyBytes bounds the replies to one piece of output. Queries after that go unanswered.
const maxReplyBytes = 64 << 10

// Terminal implements term.Emulator, and parser.Handler for its own parser.
type Terminal struct {
	parser  parser.Parser
	replies []byte
	theme   *screen.Theme

	cols, rows int
	// buffer points to main or alternate, whichever is shown.
	*buffer
	main, alternate buffer
	history         history
	// clusters holds the characters of more than one code point, and links the addresses of hyperlinks.
	clusters, links table
	// builder and scratch are reused from call to call, to save allocations.
	builder   screen.RowBuilder
	scratch   []byte
	update    synchronizedUpdate
	bells     int
	clipboard string
	// redraw is nil except between a change of width and the program's next text.
	redraw *redraw
	// graphemesByDefault is the state of mode 2027 at the start and after a full reset.
	graphemesByDefault bool

	state
}

// state is what a full reset restores.
type state struct {
	cursor
	// top, bottom, left and right are the margins, all inclusive.
	top, bottom, left, right int
	tabStops                 []bool
	// repeatable is the character that REP would repeat, or 0.
	repeatable rune

	flags       flags
	input       screen.Modes
	cursorShape int
	title       string
	titleStack  []string
	status      []screen.Status
	marks       []mark
	savedModes  map[int]bool
	colors      palette.Colors
}

// buffer is one of the two screens.
type buffer struct {
	// grid is nil for the alternate screen until that is first shown.
	grid  []*row
	saved cursor
	// kittyFlags is the stack of keyboard flags, with the current ones last.
	kittyFlags []int
}

var _ term.Emulator = (*Terminal)(nil)

// New returns a blank terminal.
func New(options term.Options) *Terminal {
	t := &Terminal{
		cols: options.Cols, rows: options.Rows, theme: options.Theme,
		history:  history{limit: options.Scrollback},
		clusters: table{limit: maxClusters},
		links:    table{limit: maxLinks},

		graphemesByDefault: options.Graphemes,
	}
	t.reset()
	return t
}

// TERM implements term.Emulator.
func (t *Terminal) TERM() string { return "xterm-256color" }

// Graphemes implements term.Emulator.
func (t *Terminal) Graphemes() bool { return t.graphemesByDefault }

// Write implements term.Emulator.
func (t *Terminal) Write(output []byte) []byte {
	t.replies = t.replies[:0]
	if cap(t.replies) > maxReplyBytes {
		t.replies = nil
	}
	if t.redraw != nil {
		t.parser.Parse(output, t.redraw)
	} else {
		t.parser.Parse(output, t)
	}
	return t.replies
}

func (t *Terminal) reply(format string, args ...any) {
	if len(t.replies) < maxReplyBytes {
		t.replies = fmt.Appendf(t.replies, format, args...)
	}
}

// reset is RIS.
func (t *Terminal) reset() {
	t.EndSyncUpdate()
	t.history.dropBefore(t.history.pushed)
	t.main = buffer{grid: blankGrid(t.rows)}
	t.alternate = buffer{}
	t.buffer = &t.main
	t.state = state{title: t.title, flags: flags{autowrap: true, cursorVisible: true}}
	t.flags.graphemes = t.graphemesByDefault
	t.resetMargins()
	t.extendTabStops()
}

// softReset is DECSTR.
func (t *Terminal) softReset() {
	t.cursor = cursor{position: t.position}
	t.saved = cursor{}
	t.flags = flags{autowrap: true, cursorVisible: true, graphemes: t.flags.graphemes}
	t.input.ApplicationCursor = false
	t.input.ApplicationKeypad = false
	t.input.ModifyOtherKeys = 0
	t.resetMargins()
}

func (t *Terminal) resetMargins() {
	t.top, t.bottom = 0, t.rows-1
	t.left, t.right = 0, t.cols-1
}

func (t *Terminal) onMain() bool { return t.buffer == &t.main }
