package layout

import "sort"

// Line is the part of a row that lies in one pane, between two borders, rules or gutters.
type Line struct {
	Pane *Pane
	Row  int
	// The columns [From, To) are the whole line, with its blanks.
	From, To int
	// The columns [Start, End) are its text.
	Start, End int
	// Taken says that the line is a border, is partly hidden, or belongs to an element already.
	Taken bool
}

// Free reports whether the line has text that is not taken. A nil line has none.
func (l *Line) Free() bool { return l != nil && !l.Taken && l.HasText() }

// HasText reports whether the line is not blank. A nil line has no text.
func (l *Line) HasText() bool { return l != nil && l.Start < l.End }

// TextRect returns where the line's text is.
func (l *Line) TextRect() Rect { return RowRect(l.Row, l.Start, l.End) }

// WholeRect returns where the line is, with its blanks.
func (l *Line) WholeRect() Rect { return RowRect(l.Row, l.From, l.To) }

// LineAt returns the line that has a cell, or nil.
func (lay *Layout) LineAt(row, col int) *Line {
	if row < 0 || row >= lay.Rows {
		return nil
	}
	lines := lay.Lines[row]
	index := sort.Search(len(lines), func(index int) bool { return lines[index].To > col })
	if index == len(lines) || lines[index].From > col {
		return nil
	}
	return lines[index]
}

// Neighbour returns the line of the same pane that begins in the same column, some rows further down, or nil.
func (lay *Layout) Neighbour(l *Line, rows int) *Line {
	other := lay.LineAt(l.Row+rows, l.From)
	if other == nil || other.From != l.From || other.Pane != l.Pane {
		return nil
	}
	runsAcross := func(text, line *Line) bool { return text.End > line.To+1 && text.Start < line.To }
	if runsAcross(other, l) || runsAcross(l, other) {
		return nil // One of them runs across the end of the other, so they are not in the same column.
	}
	return other
}

// Above returns the neighbour in the row before, or nil.
func (lay *Layout) Above(l *Line) *Line { return lay.Neighbour(l, -1) }

// Below returns the neighbour in the next row, or nil.
func (lay *Layout) Below(l *Line) *Line { return lay.Neighbour(l, 1) }

// IsAligned reports whether a line's neighbour is free, and has its text start in the same column.
func (lay *Layout) IsAligned(l *Line, rows int) bool {
	other := lay.Neighbour(l, rows)
	return other.Free() && other.Start == l.Start
}

// TextOf returns a line's words, one space apart.
func (lay *Layout) TextOf(l *Line) string { return lay.Text(l.Row, l.Start, l.End) }

// StyleOf returns the style of a line's first character.
func (lay *Layout) StyleOf(l *Line) Style { return lay.At(l.Row, l.Start).Style }

// TrailingFill is the fill of a line's last column, which is usually past its text.
func (lay *Layout) TrailingFill(l *Line) Fill { return lay.FillAt(l.Row, l.To-1) }

// Phrases cuts a line where there are two spaces, or where a space meets a change of fill.
func (lay *Layout) Phrases(l *Line) []Rect {
	var phrases []Rect
	start := l.Start
	for start < l.End {
		end := start + 1
		for end < l.End && !lay.endsPhrase(l.Row, end) {
			end++
		}
		phrases = append(phrases, RowRect(l.Row, start, end))
		start = lay.Skip(l.Row, end, l.End, " ")
	}
	return phrases
}

func (g *Grid) endsPhrase(row, col int) bool {
	if !g.At(row, col).Blank() {
		return false
	}
	next := g.At(row, col+1)
	return next.Blank() || next.Fill() != g.FillAt(row, col-1)
}
