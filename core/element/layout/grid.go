package layout

import (
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Grid is a viewport in which any cell can be looked up by its row and column.
type Grid struct {
	Rows, Cols int
	// cells is in reading order.
	cells  []Cell
	Cursor screen.Cursor
	// FullScreen says that a program has the alternate screen, or has filled most of the main one.
	FullScreen bool
	// Interactive says that a program is drawing the screen, and not just printing output that scrolls by.
	Interactive bool
}

func newGrid(frame *screen.Frame) *Grid {
	g := &Grid{
		Rows:        len(frame.Rows),
		Cols:        max(frame.Cols, 0),
		Cursor:      frame.Cursor,
		FullScreen:  frame.Alternate,
		Interactive: isInteractive(frame),
	}
	g.cells = make([]Cell, g.Rows*g.Cols)
	for index := range g.cells {
		g.cells[index] = blankCell
	}
	for row, written := range frame.Rows {
		for col, source := range written.Cells() {
			g.put(row, col, source)
		}
	}
	return g
}

// isInteractive relies on the fact that ordinary output stays on the main screen and ends at a visible cursor.
func isInteractive(frame *screen.Frame) bool {
	if frame.Alternate || !frame.Cursor.Visible {
		return true
	}
	for index, row := range frame.Rows {
		if index > frame.Cursor.Row && row.Text() != "" {
			return true
		}
	}
	return false
}

// put stores a character in each of its columns, and its text only in the first.
func (g *Grid) put(row, col int, source screen.Cell) {
	c := newCell(source)
	end := min(col+source.Width, g.Cols)
	for ; col < end; col++ {
		g.cells[row*g.Cols+col] = c
		c.Text = ""
	}
}

// At returns a blank for a place off the screen, so that rules can look at any neighbour.
func (g *Grid) At(row, col int) Cell {
	if row < 0 || row >= g.Rows || col < 0 || col >= g.Cols {
		return blankCell
	}
	return g.cells[row*g.Cols+col]
}

// FillAt returns the fill of a cell.
func (g *Grid) FillAt(row, col int) Fill { return g.At(row, col).Fill() }

// HasOwnFill reports whether a cell's fill differs from those on its left and on its right.
func (g *Grid) HasOwnFill(row, col int) bool {
	own := g.FillAt(row, col)
	return own != g.FillAt(row, col-1) && own != g.FillAt(row, col+1)
}

// update calls change for each cell of a rectangle, which must lie on the screen.
func (g *Grid) update(r Rect, change func(*Cell)) {
	for row := r.Row; row < r.Bottom(); row++ {
		for col := r.Col; col < r.Right(); col++ {
			change(&g.cells[row*g.Cols+col])
		}
	}
}

// Erase hides an element's characters from the later rules.
func (g *Grid) Erase(r Rect) { g.update(r, (*Cell).Erase) }

// Remove erases an element, and gives its cells the style of those on their left, so that it leaves no fill behind.
func (g *Grid) Remove(r Rect) {
	for row := r.Row; row < r.Bottom(); row++ {
		left := g.At(row, r.Col-1).Style
		g.update(r.row(row), func(c *Cell) { c.Style = left })
	}
	g.Erase(r)
}

// Text returns the words in the columns [from, to), one space apart.
func (g *Grid) Text(row, from, to int) string {
	var text strings.Builder
	for col := from; col < to; col++ {
		text.WriteString(g.At(row, col).Text)
	}
	return SingleSpaced(text.String())
}

// TextIn returns the words in the top row of a rectangle.
func (g *Grid) TextIn(r Rect) string { return g.Text(r.Row, r.Col, r.Right()) }

// Skip returns the first column in [from, to) whose character is not one of chars, or to.
func (g *Grid) Skip(row, from, to int, chars string) int {
	for from < to && g.At(row, from).In(chars) {
		from++
	}
	return from
}

// TrimEnd returns where the columns [from, to) end once any of chars are taken off their right.
func (g *Grid) TrimEnd(row, from, to int, chars string) int {
	for to > from && g.At(row, to-1).In(chars) {
		to--
	}
	return to
}

// EndOfFill returns the first column in [from, to) whose fill differs from that of the column from, or to.
func (g *Grid) EndOfFill(row, from, to int) int {
	first := g.FillAt(row, from)
	for col := from + 1; col < to; col++ {
		if g.FillAt(row, col) != first {
			return col
		}
	}
	return to
}

// HasCursor reports whether the cursor shows inside a rectangle.
func (g *Grid) HasCursor(r Rect) bool {
	return g.Cursor.Visible && r.Contains(RowRect(g.Cursor.Row, g.Cursor.Col, g.Cursor.Col+1))
}

// SingleSpaced returns the words of a text, one space apart.
func SingleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// IsWordChar reports whether a character is a letter or a digit.
func IsWordChar(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

// HasWord reports whether a text has a letter or a digit.
func HasWord(text string) bool { return strings.ContainsFunc(text, IsWordChar) }

// Count returns how many cells of a rectangle pass a test.
func (g *Grid) Count(r Rect, test func(Cell) bool) int {
	count := 0
	for row := r.Row; row < r.Bottom(); row++ {
		for col := r.Col; col < r.Right(); col++ {
			if test(g.At(row, col)) {
				count++
			}
		}
	}
	return count
}

// CountOf returns how many cells of a rectangle have one of chars.
func (g *Grid) CountOf(r Rect, chars string) int {
	return g.Count(r, func(c Cell) bool { return c.In(chars) })
}

// Runs cuts the columns [from, to) of a row wherever the fill changes.
func (g *Grid) Runs(row, from, to int) []Rect {
	var runs []Rect
	for from < to {
		end := g.EndOfFill(row, from, to)
		runs = append(runs, RowRect(row, from, end))
		from = end
	}
	return runs
}

// Trim returns a rectangle of one row without the blanks at its ends.
func (g *Grid) Trim(r Rect) Rect {
	start := g.Skip(r.Row, r.Col, r.Right(), " ")
	return RowRect(r.Row, start, g.TrimEnd(r.Row, start, r.Right(), " "))
}

// CommonestFill returns the fill that most cells of a rectangle have, among those that pass a test.
func (g *Grid) CommonestFill(r Rect, test func(Cell) bool) Fill {
	counts := map[Fill]int{}
	var commonest Fill
	for row := r.Row; row < r.Bottom(); row++ {
		for _, run := range g.Runs(row, r.Col, r.Right()) {
			fill := g.FillAt(row, run.Col)
			counts[fill] += g.Count(run, test)
			if counts[fill] > counts[commonest] {
				commonest = fill
			}
		}
	}
	return commonest
}

// AnyCell is the test that every cell passes.
func AnyCell(Cell) bool { return true }

// setChar changes how the rules read a cell, and leaves its text as it is.
func (g *Grid) setChar(row, col int, char rune) { g.cells[row*g.Cols+col].Char = char }
