// Package screen holds the values that describe what a terminal shows, and searches, compares and
// masks them. It does no I/O.
package screen

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Cell is one character on the screen, with its combining marks.
type Cell struct {
	Text  string
	Width int
	Style Style
}

// Span is a stretch of columns that share a style other than the plain one.
type Span struct {
	Col, Width int
	Style      Style
}

// Row is one row of a terminal. It never changes once built, so frames share unchanged rows.
type Row struct {
	// Wrapped says that the text continues on the next row because it reached the margin.
	Wrapped bool
	// TrailingSpaces counts the blanks after the text, up to the last space that the program wrote. It is 0 where
	// a space cannot be told from an empty cell.
	TrailingSpaces int32
	Spans          []Span

	text string
	// starts has the offset in text of each column's character, twice for a wide one.
	// It is nil when every byte is a column.
	starts []int32
}

// Text returns the row without trailing spaces.
func (r *Row) Text() string { return strings.TrimRight(r.text, " ") }

// Written returns the row with the spaces that the program wrote at its end, but without the empty cells after them.
func (r *Row) Written() string { return r.Text() + strings.Repeat(" ", int(r.TrailingSpaces)) }

// Width is the number of columns that were written to. The rest of the row is blank.
func (r *Row) Width() int {
	if r.starts == nil {
		return len(r.text)
	}
	return len(r.starts)
}

// Equal reports whether two rows have the same characters, in the same columns and styles, and end alike.
func (r *Row) Equal(other *Row) bool {
	if r == other {
		return true
	}
	sameText := r.text == other.text && r.Wrapped == other.Wrapped
	return sameText && slices.Equal(r.starts, other.starts) && slices.Equal(r.Spans, other.Spans)
}

// Size estimates the bytes of memory that the row takes.
func (r *Row) Size() int {
	const rowBytes, startBytes, spanBytes = 80, 4, 48
	return rowBytes + len(r.text) + startBytes*len(r.starts) + spanBytes*len(r.Spans)
}

// Slice returns the characters that start in the columns [from, to).
func (r *Row) Slice(from, to int) string { return r.text[r.offset(from):r.offset(to)] }

// StyleAt returns the style of a column.
func (r *Row) StyleAt(col int) Style {
	// Only the last span that starts at or before col can cover it.
	after, _ := slices.BinarySearchFunc(r.Spans, col+1, func(span Span, col int) int { return span.Col - col })
	if after == 0 {
		return Style{}
	}
	if span := &r.Spans[after-1]; col < span.Col+span.Width {
		return span.Style
	}
	return Style{}
}

// Cells yields the written characters, each with its column.
func (r *Row) Cells() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		for col := 0; col < r.Width(); {
			width := 1
			if r.isWideTail(col + 1) {
				width = 2
			}
			cell := Cell{Text: r.Slice(col, col+width), Width: width, Style: r.StyleAt(col)}
			if !yield(col, cell) {
				return
			}
			col += width
		}
	}
}

// ANSI returns the row with the escape sequences that give it its styles. It ends in the plain style.
func (r *Row) ANSI() string {
	var text strings.Builder
	col := 0
	for _, span := range r.Spans {
		styled := "\x1b[" + span.Style.SGR() + "m" + r.Slice(span.Col, span.Col+span.Width) + "\x1b[0m"
		if link := span.Style.Link; link != "" {
			styled = "\x1b]8;;" + withoutControls(link) + "\x1b\\" + styled + "\x1b]8;;\x1b\\"
		}
		text.WriteString(r.Slice(col, span.Col) + styled)
		col = span.Col + span.Width
	}
	rest := r.Slice(col, r.Width())
	if !r.Wrapped {
		rest = strings.TrimRight(rest, " ")
	}
	return text.String() + rest
}

// withoutControls makes text safe to put inside an escape sequence.
func withoutControls(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), "")
}

// isWideTail reports whether col is the second column of a wide character.
func (r *Row) isWideTail(col int) bool {
	return col > 0 && col < len(r.starts) && r.starts[col] == r.starts[col-1]
}

// offset returns where in the text the first character at or after col starts.
func (r *Row) offset(col int) int {
	if r.isWideTail(col) {
		col++
	}
	switch {
	case col >= r.Width():
		return len(r.text)
	case r.starts == nil:
		return col
	}
	return int(r.starts[col])
}

// column returns the first column whose character starts at or after offset. Offsets past the text
// count as blank columns.
func (r *Row) column(offset int) int {
	if offset >= len(r.text) {
		return r.Width() + offset - len(r.text)
	}
	if r.starts == nil {
		return offset
	}
	col, _ := slices.BinarySearch(r.starts, int32(offset))
	return col
}
