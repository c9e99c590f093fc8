package screen

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// Position is the place of one cell.
type Position struct {
	// Row counts from 0 at the top of the screen. Rows of the scrollback are negative, and -1 is the newest.
	Row int `json:"row"`
	// Col counts from 0 at the left edge. A wide character takes two columns.
	Col int `json:"col"`
}

// Before reports whether p comes before other in reading order.
func (p Position) Before(other Position) bool {
	if p.Row != other.Row {
		return p.Row < other.Row
	}
	return p.Col < other.Col
}

// Cursor is where the next character goes.
type Cursor struct {
	Position
	// Visible is false while the program hides the cursor.
	Visible bool `json:"visible"`
}

// CursorShapes lists the shapes that DECSCUSR gives the cursor, in the order of their numbers.
var CursorShapes = []string{"block", "underline", "bar"}

// Frame is a terminal's picture at one moment. It never changes once built.
type Frame struct {
	Cols      int
	Rows      []*Row
	Cursor    Cursor
	Title     string
	Alternate bool
	// CursorShape is one of CursorShapes, or "" if the emulator does not follow it.
	CursorShape string
	// PendingWrap says that the cursor is on the character that has filled its row, and not on the next free cell.
	PendingWrap bool
	// Palette has the colours that the program has changed, or is nil. Frames share it until the next change.
	Palette *Palette
	// History holds as much scrollback as was asked for, oldest first. It is nil if none was.
	History []*Row
	// HistoryTruncated says that older rows have scrolled away than those in History.
	HistoryTruncated bool
}

// BeforeCursor returns the text left of the cursor in its row, with the spaces at its end.
func (f *Frame) BeforeCursor() string {
	row := f.Rows[f.Cursor.Row]
	text := strings.TrimRight(row.Slice(0, f.Cursor.Col), " ")
	spaces := max(0, f.Cursor.Col-row.column(len(text)))
	return text + strings.Repeat(" ", spaces)
}

// Row returns a row of the viewport or, for a negative index, of the history.
func (f *Frame) Row(index int) *Row {
	if index < 0 {
		return f.History[len(f.History)+index]
	}
	return f.Rows[index]
}

// Lines returns the text of each row of the viewport.
func (f *Frame) Lines() []string { return texts(f.Rows) }

// Hash identifies the viewport's text.
func (f *Frame) Hash() string {
	sum := sha256.Sum256([]byte(strings.Join(f.Lines(), "\n")))
	return hex.EncodeToString(sum[:])
}

// Between returns the text from one position up to another, with soft-wrapped rows joined.
func (f *Frame) Between(from, to Position) string {
	var text strings.Builder
	for index := from.Row; index <= to.Row && index < len(f.Rows); index++ {
		row := f.Row(index)
		start := 0
		if index == from.Row {
			start = from.Col
		}
		switch {
		case index == to.Row:
			text.WriteString(row.Slice(start, max(start, to.Col)))
		case row.Wrapped:
			text.WriteString(row.Slice(start, max(start, f.Cols)))
		default:
			text.WriteString(strings.TrimRight(row.Slice(start, max(start, f.Cols)), " ") + "\n")
		}
	}
	return text.String()
}

// Redraw returns output that draws the viewport, its title and its cursor on a blank screen.
func (f *Frame) Redraw() string {
	var output strings.Builder
	output.WriteString("\x1b[H")
	for index, row := range f.Rows {
		output.WriteString(row.ANSI())
		if index < len(f.Rows)-1 && !f.wrapsWhenRedrawn(index) {
			output.WriteString("\r\n")
		}
	}
	fmt.Fprintf(&output, "\x1b]2;%s\a", withoutControls(f.Title))
	fmt.Fprintf(&output, "\x1b[%d;%dH", f.Cursor.Row+1, f.Cursor.Col+1)
	if f.Cursor.Visible {
		output.WriteString("\x1b[?25h")
	} else {
		output.WriteString("\x1b[?25l")
	}
	return output.String()
}

// wrapsWhenRedrawn reports whether a row is full and continues on the next, so that a terminal moves there by
// itself when the next row's text is written.
func (f *Frame) wrapsWhenRedrawn(index int) bool {
	row := f.Rows[index]
	return row.Wrapped && row.Width() >= f.Cols && f.Rows[index+1].ANSI() != ""
}

// LineStart returns where the soft-wrapped line that holds a row begins.
func (f *Frame) LineStart(row int) Position {
	for row > -len(f.History) && f.Row(row-1).Wrapped {
		row--
	}
	return Position{Row: row}
}

// LooksLike reports whether two viewports show the same text in the same styles. The cursor does
// not count, and neither does the style of one cell alone, which is how programs blink a cursor
// that they draw themselves.
func (f *Frame) LooksLike(other *Frame) bool {
	if len(f.Rows) != len(other.Rows) || f.Cols != other.Cols {
		return false
	}
	restyled := 0
	for index, row := range f.Rows {
		if row.Text() != other.Rows[index].Text() {
			return false
		}
		restyled += countRestyled(row, other.Rows[index])
	}
	return restyled <= 1
}

// countRestyled returns how many characters have different styles in two rows with the same text.
func countRestyled(row, other *Row) int {
	if slices.Equal(row.Spans, other.Spans) {
		return 0
	}
	count := 0
	for col := range max(row.Width(), other.Width()) {
		if !row.isWideTail(col) && row.StyleAt(col) != other.StyleAt(col) {
			count++
		}
	}
	return count
}

func texts(rows []*Row) []string {
	lines := make([]string, len(rows))
	for index, row := range rows {
		lines[index] = row.Text()
	}
	return lines
}
