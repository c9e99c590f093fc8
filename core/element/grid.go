package element

import (
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/screen"
)

// grid is a viewport in which any cell can be looked up by its row and column.
type grid struct {
	rows, cols int
	// cells is in reading order.
	cells     []cell
	cursor    screen.Cursor
	alternate bool
	// interactive says that a program is drawing the screen, and not just printing output that scrolls by.
	interactive bool
}

func newGrid(frame *screen.Frame) *grid {
	g := &grid{
		rows:        len(frame.Rows),
		cols:        max(frame.Cols, 0),
		cursor:      frame.Cursor,
		alternate:   frame.Alternate,
		interactive: isInteractive(frame),
	}
	g.cells = make([]cell, g.rows*g.cols)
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
func (g *grid) put(row, col int, source screen.Cell) {
	c := newCell(source)
	end := min(col+source.Width, g.cols)
	for ; col < end; col++ {
		g.cells[row*g.cols+col] = c
		c.text = ""
	}
}

// at returns a blank for a place off the screen, so that rules can look at any neighbour.
func (g *grid) at(row, col int) cell {
	if row < 0 || row >= g.rows || col < 0 || col >= g.cols {
		return blankCell
	}
	return g.cells[row*g.cols+col]
}

func (g *grid) fillAt(row, col int) fill { return g.at(row, col).fill() }

// update calls change for each cell of a rectangle that lies on the screen.
func (g *grid) update(b Bounds, change func(*cell)) {
	for row := b.Row; row < b.bottom(); row++ {
		for col := b.Col; col < b.right(); col++ {
			change(&g.cells[row*g.cols+col])
		}
	}
}

// erase hides an element's characters from the later rules.
func (g *grid) erase(b Bounds) { g.update(b, (*cell).erase) }

// text returns the words in the columns [from, to), one space apart.
func (g *grid) text(row, from, to int) string {
	var text strings.Builder
	for col := from; col < to; col++ {
		text.WriteString(g.at(row, col).text)
	}
	return singleSpaced(text.String())
}

// textIn returns the words in the top row of a rectangle.
func (g *grid) textIn(b Bounds) string { return g.text(b.Row, b.Col, b.right()) }

// skip returns the first column in [from, to) whose character is not one of chars, or to.
func (g *grid) skip(row, from, to int, chars string) int {
	for from < to && g.at(row, from).in(chars) {
		from++
	}
	return from
}

// trimEnd returns where the columns [from, to) end once any of chars are taken off their right.
func (g *grid) trimEnd(row, from, to int, chars string) int {
	for to > from && g.at(row, to-1).in(chars) {
		to--
	}
	return to
}

// endOfFill returns the first column in [from, to) whose fill differs from that of the column from, or to.
func (g *grid) endOfFill(row, from, to int) int {
	first := g.fillAt(row, from)
	for col := from + 1; col < to; col++ {
		if g.fillAt(row, col) != first {
			return col
		}
	}
	return to
}

// hasCursor reports whether the cursor shows inside a rectangle.
func (g *grid) hasCursor(b Bounds) bool {
	return g.cursor.Visible && b.contains(rowBounds(g.cursor.Row, g.cursor.Col, g.cursor.Col+1))
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

func isWordChar(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

func hasWord(text string) bool { return strings.ContainsFunc(text, isWordChar) }
