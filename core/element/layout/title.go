package layout

import (
	"regexp"
	"strings"
)

// titleMarks stand around a title: brackets, the ends of a line, and the raised number of a hot key.
const titleMarks = " []<>-|:¹²³⁴⁵⁶⁷⁸⁹" + Verticals

// hotKey matches the key that opens a pane, as in "[2]".
var hotKey = regexp.MustCompile(`^\[\w\]$`)

// readTitle gives a box its title, unless an overlay hides a part of that.
func (g *Grid) readTitle(box *Pane) {
	title := g.findTitle(RowRect(box.Row, box.Col+1, box.Right()-1), box)
	isHidden := func(c Cell) bool { return c.Pane != box && c.Pane != nil && c.Pane.Overlay }
	if title.Width > 0 && g.Count(title.Grown(0, 1), isHidden) == 0 {
		box.TitleRect = title
		box.Title = g.TextIn(title)
	}
}

// findTitle returns where a pane has its first words in a border or a rule. The result is empty if it has none.
func (g *Grid) findTitle(edge Rect, pane *Pane) Rect {
	col := edge.Col
	for col < edge.Right() {
		end := col
		for end < edge.Right() && g.At(edge.Row, end).Pane == pane && !g.endsTitle(edge.Row, end) {
			end++
		}
		text := g.Text(edge.Row, col, end)
		if HasWord(text) && !hotKey.MatchString(text) {
			return g.trimTitle(RowRect(edge.Row, col, end))
		}
		col = end + 1
	}
	return Rect{}
}

func (g *Grid) endsTitle(row, col int) bool {
	c := g.At(row, col)
	isDashes := c.Char == '-' && g.At(row, col+1).Char == '-'
	return isDashes || c.In(RuleChars+corners+"▔▀")
}

// trimTitle takes the marks off a title, but leaves a pair of brackets that is a part of it, as in "Files [3]".
func (g *Grid) trimTitle(r Rect) Rect {
	start := g.Skip(r.Row, r.Col, r.Right(), titleMarks)
	end := g.TrimEnd(r.Row, start, r.Right(), titleMarks)
	text := g.Text(r.Row, start, end)
	opened := strings.Count(text, "[") - strings.Count(text, "]")
	if opened > 0 && g.At(r.Row, end).Char == ']' {
		end++
	}
	if opened < 0 && g.At(r.Row, start-1).Char == '[' {
		start--
	}
	return RowRect(r.Row, start, end)
}

// TitleOf returns the first words in a rule.
func (g *Grid) TitleOf(rule *Line) string { return g.TextIn(g.findTitle(rule.TextRect(), rule.Pane)) }
