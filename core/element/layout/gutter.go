package layout

import "strings"

const (
	// minColumnWidth keeps a line number or a mark from being a column of its own.
	minColumnWidth = 8
	// maxColumnIndent is how far after a gutter the text of the next column may start.
	maxColumnIndent = 3
	// minColumnText keeps a flag at the end of an item from being a column of its own.
	minColumnText = 3
)

// findGutters finds the blank columns between panes that have no border. A blank column alone could as well be in
// a table. What shows a pane's width is its highlight, which is padded out to the pane's edges.
func (lay *Layout) findGutters() map[int]bool {
	gutters := map[int]bool{}
	for _, row := range lay.Lines {
		for _, l := range row {
			if !l.Free() || l.Pane.Ruled {
				continue
			}
			for _, run := range lay.Runs(l.Row, l.From, l.To) {
				if lay.isPaddedHighlight(l, run) {
					lay.addGutter(gutters, l, run.Col)
					lay.addGutter(gutters, l, run.Right())
				}
			}
		}
	}
	return gutters
}

func (lay *Layout) isPaddedHighlight(l *Line, run Rect) bool {
	if run.Width < minColumnWidth || lay.FillAt(run.Row, run.Col) == l.Pane.Fill {
		return false
	}
	text := lay.TextIn(run)
	start := lay.Trim(run).Col
	isPadded := lay.CountOf(run, " ") > strings.Count(text, " ")+1
	return HasWord(text) && isPadded && start-run.Col <= maxColumnIndent
}

// addGutter follows the edge of a highlight up and down, and adds it if it has columns of text on both sides.
func (lay *Layout) addGutter(gutters map[int]bool, l *Line, col int) {
	if col-l.From < minColumnWidth || l.To-col < minColumnWidth || gutters[l.Row*lay.Cols+col] {
		return
	}
	if lay.FillAt(l.Row, col-1) != l.Pane.Fill && lay.FillAt(l.Row, col) != l.Pane.Fill {
		return // One highlight in two colours has no gutter in it.
	}
	top, bottom := l.Row, l.Row+1
	for lay.isGutter(lay.Neighbour(l, top-1-l.Row), col) {
		top--
	}
	for lay.isGutter(lay.Neighbour(l, bottom-l.Row), col) {
		bottom++
	}
	area := Rect{Row: top, Col: l.From, Width: l.To - l.From, Height: bottom - top}
	// The columns of a completion pop-up are one list.
	if lay.HangsFromCursor(area) || !lay.hasTextOnBothSides(area, col) {
		return
	}
	for row := top; row < bottom; row++ {
		gutters[row*lay.Cols+col] = true
	}
}

// hasTextOnBothSides reports whether an area has two rows of text right of a column, and some left of it. A label
// in each row does not count, since that is a form.
func (g *Grid) hasTextOnBothSides(area Rect, col int) bool {
	labels, before, after := 0, 0, 0
	for row := area.Row; row < area.Bottom(); row++ {
		text := g.Text(row, area.Col, col)
		if strings.HasSuffix(text, ":") {
			labels++
		} else if HasWord(text) {
			before++
		}
		if g.Text(row, col, col+maxColumnIndent+1) != "" && len(g.Text(row, col, area.Right())) >= minColumnText {
			after++
		}
	}
	isLabelledList := labels == 1 && after > 2
	return (before > 0 || isLabelledList) && after >= 2
}

// isGutter reports whether a line has text, and neither a word nor a bar of it runs across the left of a column.
func (lay *Layout) isGutter(l *Line, col int) bool {
	if !l.HasText() || l.To <= col {
		return false
	}
	left, right := lay.At(l.Row, col-1), lay.At(l.Row, col)
	isBar := left.Fill() == right.Fill() && left.Fill() != l.Pane.Fill
	return !isBar && (left.Blank() || right.Blank())
}
