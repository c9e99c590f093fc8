package screen

import (
	"fmt"
	"strconv"
	"strings"
)

// Screen is a Frame as callers receive it.
type Screen struct {
	Lines      []string `json:"lines"`
	Cursor     Cursor   `json:"cursor"`
	Cols       int      `json:"cols"`
	Rows       int      `json:"rows"`
	Hash       string   `json:"hash"`
	Title      string   `json:"title"`
	Alternate  bool     `json:"alternate"`
	Exit       *Exit    `json:"exit"`
	Scrollback []string `json:"scrollback,omitzero"`
	Numbered   []string `json:"numbered,omitzero"`
	Runs       []Run    `json:"runs,omitzero"`
	Details    *Details `json:"details,omitzero"`
}

// Exit is how a program ended. Both fields are nil when something else took the status.
type Exit struct {
	Code   *int    `json:"code"`
	Signal *string `json:"signal"`
}

// Failed is false for a status that the host has lost.
func (e Exit) Failed() bool { return e.Signal != nil || e.Code != nil && *e.Code != 0 }

func (e Exit) String() string {
	switch {
	case e.Code != nil:
		return fmt.Sprintf("exited with code %d", *e.Code)
	case e.Signal != nil:
		return "was ended by " + *e.Signal
	}
	return "ended with an unknown status"
}

// Run is a Span as callers receive it.
type Run struct {
	Position
	Width     int    `json:"width"`
	Text      string `json:"text"`
	FG        Color  `json:"fg,omitzero"`
	BG        Color  `json:"bg,omitzero"`
	Bold      bool   `json:"bold,omitzero"`
	Dim       bool   `json:"dim,omitzero"`
	Italic    bool   `json:"italic,omitzero"`
	Underline string `json:"underline,omitzero"`
	Blink     bool   `json:"blink,omitzero"`
	Reverse   bool   `json:"reverse,omitzero"`
	Hidden    bool   `json:"hidden,omitzero"`
	Strike    bool   `json:"strike,omitzero"`
	Link      string `json:"link,omitzero"`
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
	}
	return result
}

// Runs returns every styled stretch of the history and the viewport.
func (f *Frame) Runs() []Run {
	runs := []Run{}
	for index := -len(f.History); index < len(f.Rows); index++ {
		row := f.Row(index)
		for _, span := range row.Spans {
			style := span.Style
			runs = append(runs, Run{
				Position:  Position{index, span.Col},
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
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%*d | %s", digits, index, f.Row(index).Text()), " "))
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
