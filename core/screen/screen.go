package screen

import (
	"fmt"
	"strconv"
	"strings"
)

// Screen is what a terminal shows at one moment.
type Screen struct {
	// Lines has the text of each row from the top, without trailing spaces.
	Lines []string `json:"lines"`
	// Cursor is where the next character goes.
	Cursor Cursor `json:"cursor"`
	// Cols is the width of the screen in columns.
	Cols int `json:"cols"`
	// Rows is the height of the screen in rows.
	Rows int `json:"rows"`
	// Hash is the SHA-256 of the lines joined by newlines, in hex. Styles and the cursor do not affect it.
	Hash string `json:"hash"`
	// Title is the window title that the program has set, or "".
	Title string `json:"title"`
	// Alternate is true while the alternate screen is shown, as it is in most full-screen programs.
	Alternate bool `json:"alternate"`
	// Exit says how the program ended, and is null while it runs.
	Exit *Exit `json:"exit"`
	// Scrollback has the rows that have scrolled off the top, oldest first. It is present only if it was asked for.
	Scrollback []string `json:"scrollback,omitzero"`
	// Numbered has the scrollback and the lines, each after its row number, as in "3 | text". It is present only if
	// it was asked for.
	Numbered []string `json:"numbered,omitzero"`
	// Runs lists the stretches of text that have a style. It is present only if styles were asked for.
	Runs []Run `json:"runs,omitzero"`
	// Details has the bells, the clipboard, the shell's marks, the status reports and the input modes. It is present
	// only if it was asked for.
	Details *Details `json:"details,omitzero"`
	// Stopped is true while the program is suspended, as by Ctrl+Z. It is present only then.
	Stopped bool `json:"stopped,omitzero"`
	// ScrollbackTruncated is true if the scrollback lacks its start, because fewer rows were asked for or kept than
	// have scrolled away. It is present only then.
	ScrollbackTruncated bool `json:"scrollback_truncated,omitzero"`
}

// Exit says how a program ended. Both fields are null if the status is unknown, which happens when another part of
// the host process has collected it first.
type Exit struct {
	// Code is the exit code, or null if a signal ended the program.
	Code *int `json:"code"`
	// Signal names the signal that ended the program, such as "SIGTERM", or is null if the program exited.
	Signal *string `json:"signal"`
}

// Failed reports whether the program was ended by a signal or exited with a code other than 0. An unknown status
// is not a failure.
func (e Exit) Failed() bool {
	if e.Signal != nil {
		return true
	}
	return e.Code != nil && *e.Code != 0
}

func (e Exit) String() string {
	switch {
	case e.Code != nil:
		return fmt.Sprintf("exited with code %d", *e.Code)
	case e.Signal != nil:
		return "was ended by " + *e.Signal
	}
	return "ended with an unknown status"
}

// Run is a stretch of one row whose characters share a style other than the plain one. Its row and col are those of
// its first cell. The colours and attributes that it does not have are left out.
type Run struct {
	Position
	// Width is the number of columns that the run takes. A wide character takes two.
	Width int `json:"width"`
	// Text holds the characters of the run.
	Text string `json:"text"`
	// FG is the colour of the text: a name such as "red" or "bright_red", a palette index up to 255, or "#rrggbb".
	FG Color `json:"fg,omitzero"`
	// BG is the colour of the background: a name, a palette index up to 255, or "#rrggbb".
	BG Color `json:"bg,omitzero"`
	// Bold is true for bold text.
	Bold bool `json:"bold,omitzero"`
	// Dim is true for faint text.
	Dim bool `json:"dim,omitzero"`
	// Italic is true for italic text.
	Italic bool `json:"italic,omitzero"`
	// Underline is the kind of line under the text.
	Underline string `json:"underline,omitzero" enum:"single,double,curly,dotted,dashed"`
	// Blink is true for blinking text.
	Blink bool `json:"blink,omitzero"`
	// Reverse is true for text that is drawn with its two colours swapped.
	Reverse bool `json:"reverse,omitzero"`
	// Hidden is true for text that a terminal would not show.
	Hidden bool `json:"hidden,omitzero"`
	// Strike is true for text that is crossed out.
	Strike bool `json:"strike,omitzero"`
	// Link is the address of the hyperlink (OSC 8) that the text belongs to.
	Link string `json:"link,omitzero"`
}

// Screen returns the frame's text, with its history if it has any.
func (f *Frame) Screen(exit *Exit) *Screen {
	result := &Screen{
		Lines:     f.Lines(),
		Cursor:    f.Cursor,
		Cols:      f.Cols,
		Rows:      len(f.Rows),
		Hash:      f.Hash(),
		Title:     f.Title,
		Alternate: f.Alternate,
		Exit:      exit,
	}
	if f.History != nil {
		result.Scrollback = texts(f.History)
		result.ScrollbackTruncated = f.HistoryTruncated
	}
	return result
}

// KeepAsWritten gives a screen that was made of this frame the trailing spaces that the program wrote, and puts its
// cursor after the last character also where that has filled the row. The hash stays that of the trimmed lines.
func (f *Frame) KeepAsWritten(s *Screen) {
	for index, row := range f.Rows {
		s.Lines[index] = row.Written()
	}
	for index, row := range f.History {
		s.Scrollback[index] = row.Written()
	}
	if f.PendingWrap {
		s.Cursor.Col++
	}
}

// Runs returns every styled stretch of the history and the viewport.
func (f *Frame) Runs() []Run {
	runs := []Run{}
	for index := -len(f.History); index < len(f.Rows); index++ {
		row := f.Row(index)
		for _, span := range row.Spans {
			style := span.Style
			runs = append(runs, Run{
				Position:  Position{Row: index, Col: span.Col},
				Width:     span.Width,
				Text:      row.Slice(span.Col, span.Col+span.Width),
				FG:        style.FG,
				BG:        style.BG,
				Bold:      style.Has(Bold),
				Dim:       style.Has(Dim),
				Italic:    style.Has(Italic),
				Underline: underlineNames[style.Attrs.UnderlineStyle()],
				Blink:     style.Has(Blink),
				Reverse:   style.Has(Reverse),
				Hidden:    style.Has(Hidden),
				Strike:    style.Has(Strike),
				Link:      style.Link,
			})
		}
	}
	return runs
}

// Numbered returns the history and the viewport with each row's number before it.
func (f *Frame) Numbered() []string {
	first := -len(f.History)
	digits := max(len(strconv.Itoa(first)), len(strconv.Itoa(len(f.Rows)-1)))
	lines := make([]string, 0, len(f.Rows)-first)
	for index := first; index < len(f.Rows); index++ {
		line := fmt.Sprintf("%*d | %s", digits, index, f.Row(index).Text())
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}

// Describe shows the viewport in a failure message, without its blank bottom rows.
func (f *Frame) Describe() string {
	used := len(f.Rows)
	for used > 0 && f.Rows[used-1].Text() == "" {
		used--
	}
	heading := fmt.Sprintf("Screen (%dx%d, cursor at row %d, col %d)", f.Cols, len(f.Rows), f.Cursor.Row, f.Cursor.Col)
	if used == 0 {
		return heading + " is blank."
	}
	shown := Frame{Rows: f.Rows[:used]}
	return heading + ":\n" + strings.Join(shown.Numbered(), "\n")
}
