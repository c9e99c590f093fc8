package layout

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// maxPanes bounds the work on a screen that is full of boxes or patches.
	maxPanes = 400
	// maxSplits is how many vertical rules can divide a box into panes. More than that make a table.
	maxSplits = 2
	// minBoxWidth is the room that a box has inside. Anything narrower is a part of a drawing.
	minBoxWidth = 3
)

// trace is a direction in which to follow a box: forwards from its top left corner, or backwards from its bottom
// right corner. A pop-up can hide one of them.
type trace struct {
	step int
	// The corners: the first, the one in its row, the one in its column, and the one opposite.
	first, inRow, inColumn, opposite string
}

var traces = []trace{
	{1, topLefts, topRights, bottomLefts, bottomRights},
	{-1, bottomRights, bottomLefts, topRights, topLefts},
}

// findBoxes returns the boxes of which at least three corners show.
func (g *Grid) findBoxes() []*Pane {
	var boxes []*Pane
	seen := map[Rect]bool{}
	for _, t := range traces {
		for index, c := range g.cells {
			if c.Char < '─' || !c.In(t.first) || len(boxes) >= maxPanes {
				continue
			}
			rect, found := g.traceBox(index/g.Cols, index%g.Cols, t)
			if found && !seen[rect] {
				seen[rect] = true
				boxes = append(boxes, g.newBoxes(rect)...)
			}
		}
	}
	return boxes
}

// traceBox looks for the other corners of a box. Where one is hidden, it goes round by the other side.
func (g *Grid) traceBox(row, col int, t trace) (Rect, bool) {
	if !g.At(row+t.step, col).In(sideChars) {
		return Rect{}, false
	}
	farCol := g.cornerInRow(row, col, t.step, t.step, t.inRow, t.first)
	farRow := g.cornerInColumn(row, col, t.step, t.inColumn, t.first)
	opposites := []screen.Position{
		{Row: farRow, Col: farCol},
		{Row: farRow, Col: g.cornerInRow(farRow, col, t.step, -t.step, t.opposite, t.inColumn)},
		{Row: g.cornerInColumn(row, farCol, t.step, t.opposite, t.inRow), Col: farCol},
	}
	for _, far := range opposites {
		rect := RowRect(row, col, col+1).Union(RowRect(far.Row, far.Col, far.Col+1))
		if far.Row != none && far.Col != none && g.isBox(rect) {
			return rect, true
		}
	}
	return Rect{}, false
}

// cornerInRow returns the column of the next wanted corner, or none if a corner of another box comes first. A
// corner has a side in the direction inward, which the notches around some titles lack.
func (g *Grid) cornerInRow(row, col, step, inward int, wanted, foreign string) int {
	for col += step; col >= 0 && col < g.Cols; col += step {
		c := g.At(row, col)
		if !c.In(wanted+foreign) || !g.isSide(row+inward, col) {
			continue
		}
		if c.In(wanted) {
			return col
		}
		break
	}
	return none
}

// isSide reports whether a cell could be in the side of a box, where a filled scroll bar may replace the line.
func (g *Grid) isSide(row, col int) bool {
	c := g.At(row, col)
	isScrollbar := c.In(" "+edgeBlocks) && g.HasOwnFill(row, col)
	return c.In(sideChars) || isScrollbar
}

// cornerInColumn returns the row of the next wanted corner, or none if a corner of another box comes first.
func (g *Grid) cornerInColumn(row, col, step int, wanted, foreign string) int {
	for row += step; row >= 0 && row < g.Rows; row += step {
		c := g.At(row, col)
		switch {
		case c.In(wanted):
			return row
		case c.In(foreign):
			return none
		}
	}
	return none
}

// isBox asks for three corners and half of the sides, because titles, scroll bars and pop-ups interrupt a border.
func (g *Grid) isBox(r Rect) bool {
	inside := r.Inside()
	if inside.Width < minBoxWidth || inside.Height < 1 {
		return false
	}
	top, left, bottom, right := r.Row, r.Col, r.Bottom()-1, r.Right()-1
	// A side that runs on through a corner belongs to a taller box.
	runsOn := func(row, col int) bool {
		return g.At(row, col).In(Verticals) && g.At(row-1, col).In(Verticals) && g.At(row+1, col).In(Verticals)
	}
	if runsOn(top, left) || runsOn(top, right) || runsOn(bottom, left) || runsOn(bottom, right) {
		return false
	}
	shown := 0
	for _, shows := range []bool{
		g.At(top, left).In(topLefts), g.At(top, right).In(topRights),
		g.At(bottom, left).In(bottomLefts), g.At(bottom, right).In(bottomRights),
	} {
		if shows {
			shown++
		}
	}
	sides := g.CountOf(inside.column(left), sideChars) + g.CountOf(inside.column(right), sideChars)
	return shown >= 3 && sides >= inside.Height && !g.spansTwoBoxes(r)
}

// spansTwoBoxes reports whether the corners of a rectangle belong to different boxes, which meet in its border.
func (g *Grid) spansTwoBoxes(r Rect) bool {
	top, left, bottom, right := r.Row, r.Col, r.Bottom()-1, r.Right()-1
	for col := left + 1; col < right; col++ {
		meetInTop := g.At(top, col).In(topRights) && g.At(top, col+1).In(topLefts)
		meetInBottom := g.At(bottom, col).In(bottomRights) && g.At(bottom, col+1).In(bottomLefts)
		if meetInTop || meetInBottom {
			return true
		}
	}
	// In a side, the corner of a pop-up would open before it closes.
	endsEarly := func(col int, closing, opening string) bool {
		row := g.cornerInColumn(top, col, 1, closing, opening)
		return row != none && row < bottom
	}
	return endsEarly(left, bottomLefts, topLefts) || endsEarly(right, bottomRights, topRights)
}

// newBoxes returns a box, or the boxes side by side that share its border.
func (g *Grid) newBoxes(r Rect) []*Pane {
	dividers := g.dividers(r)
	if g.isTable(r, dividers) {
		table := g.newBox(r)
		table.Ruled = true
		return []*Pane{table}
	}
	var boxes []*Pane
	left := r.Col
	for _, col := range dividers {
		if g.At(r.Row, col).In(topTees) && g.At(r.Bottom()-1, col).In(bottomTees) {
			boxes = append(boxes, g.newBox(Rect{Row: r.Row, Col: left, Width: col + 1 - left, Height: r.Height}))
			left = col
		}
	}
	return append(boxes, g.newBox(Rect{Row: r.Row, Col: left, Width: r.Right() - left, Height: r.Height}))
}

func (g *Grid) newBox(r Rect) *Pane {
	return &Pane{Rect: r, Boxed: true, Bevelled: g.At(r.Row, r.Col).Text == "▊"}
}

// dividers returns the columns in which a vertical line starts at the top of a box.
func (g *Grid) dividers(r Rect) []int {
	var cols []int
	inside := r.Inside()
	for col := inside.Col + 1; col < inside.Right()-1; col++ {
		first, second := g.At(inside.Row, col), g.At(inside.Row+1, col)
		// The side of a pop-up has its corner above it, and a bar drawn in ASCII needs an ASCII box.
		startsHere := !g.At(r.Row, col).In(corners+Verticals) && (first.Char != '|' || g.isASCII(r))
		if startsHere && first.In(Verticals+leftTees+rightTees+"|") && second.In(sideChars+bottomTees+"|") {
			cols = append(cols, col)
		}
	}
	return cols
}

func (g *Grid) isASCII(box Rect) bool { return g.At(box.Row, box.Col).Text == "+" }

// isTable tells the columns of a table from panes that share a border. A table has a rule across its columns,
// many columns, or text in every row.
func (g *Grid) isTable(r Rect, dividers []int) bool {
	inside := r.Inside()
	if len(dividers) == 0 || inside.Height < 2 {
		return false
	}
	isCrossed := func(col int) bool { return g.At(inside.Row+1, col).In(crosses) }
	isUnjoined := func(col int) bool { return !g.At(r.Row, col).In(topTees) }
	if len(dividers) > maxSplits || slices.ContainsFunc(dividers, isCrossed) {
		return true
	}
	if slices.ContainsFunc(dividers, isUnjoined) {
		return len(dividers) > 1
	}
	for row := inside.Row; row < inside.Bottom(); row++ {
		if g.Text(row, inside.Col, dividers[0]) == "" || g.Text(row, dividers[0]+1, inside.Right()) == "" {
			return false
		}
	}
	return true
}
