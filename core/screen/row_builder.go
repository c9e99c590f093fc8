package screen

import (
	"slices"
	"unicode/utf8"
)

// RowBuilder makes a Row from left to right. It can be reused after Finish.
type RowBuilder struct {
	text   []byte
	starts []int32
	spans  []Span
	style  Style
}

// SetStyle chooses the style of the characters added next.
func (b *RowBuilder) SetStyle(style Style) {
	if style == b.style {
		return
	}
	if b.style != (Style{}) {
		b.endSpan()
	}
	b.style = style
	if style != (Style{}) {
		b.spans = append(b.spans, Span{Col: b.width(), Style: style})
	}
}

// endSpan gives the last span its width, or drops it if no character was added to it.
func (b *RowBuilder) endSpan() {
	last := &b.spans[len(b.spans)-1]
	last.Width = b.width() - last.Col
	if last.Width == 0 {
		b.spans = b.spans[:len(b.spans)-1]
	}
}

// AddRune adds a character of one code point that takes width columns.
func (b *RowBuilder) AddRune(char rune, width int) {
	b.advance(width)
	b.text = utf8.AppendRune(b.text, char)
}

// Add adds a cell with its own style.
func (b *RowBuilder) Add(cell Cell) {
	b.SetStyle(cell.Style)
	b.advance(cell.Width)
	b.text = append(b.text, cell.Text...)
}

func (b *RowBuilder) width() int { return len(b.starts) }

// fill adds a narrow cell until the row is width columns wide.
func (b *RowBuilder) fill(cell Cell, width int) {
	for b.width() < width {
		b.Add(cell)
	}
}

func (b *RowBuilder) advance(width int) {
	for range width {
		b.starts = append(b.starts, int32(len(b.text)))
	}
}

// Finish returns the row and empties the builder.
func (b *RowBuilder) Finish(wrapped bool) *Row {
	b.SetStyle(Style{})
	row := &Row{Wrapped: wrapped, text: string(b.text)}
	if len(b.spans) > 0 {
		row.Spans = slices.Clone(b.spans)
	}
	if len(b.starts) != len(b.text) || slices.ContainsFunc(b.text, isNotASCII) {
		row.starts = slices.Clone(b.starts)
	}
	b.text = b.text[:0]
	b.starts = b.starts[:0]
	b.spans = b.spans[:0]
	return row
}

func isNotASCII(b byte) bool { return b >= utf8.RuneSelf }

var blankCell = Cell{Text: " ", Width: 1}

// rewrite builds a new frame from what add makes of each cell, blank ones included.
func (f *Frame) rewrite(add func(*RowBuilder, Position, Cell)) *Frame {
	var builder RowBuilder
	rewriteRows := func(rows []*Row, first int) []*Row {
		rows = slices.Clone(rows)
		for index, row := range rows {
			for col, cell := range row.Cells() {
				add(&builder, Position{Row: first + index, Col: col}, cell)
			}
			for col := row.Width(); col < f.Cols && !row.Wrapped; col++ {
				add(&builder, Position{Row: first + index, Col: col}, blankCell)
			}
			rows[index] = builder.Finish(row.Wrapped)
		}
		return rows
	}
	result := *f
	result.History = rewriteRows(f.History, -len(f.History))
	result.Rows = rewriteRows(f.Rows, 0)
	return &result
}
