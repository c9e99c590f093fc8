package layout

import "slices"

const (
	minPatchWidth = 5
	// minPatchHeight keeps an item that is highlighted over two rows from being a patch.
	minPatchHeight = 3
)

// findPatches returns the rectangles that are set apart by their fill, such as a pop-up or a side bar.
func (y *Layout) findPatches(boxes []*Pane) []*Pane {
	var patches []*Pane
	for row := range y.Rows {
		for _, run := range y.Runs(row, 0, y.Cols) {
			if !y.startsPatch(run) || len(patches) >= maxPanes {
				continue
			}
			rect := y.growPatch(run)
			duplicates := func(other *Pane) bool { return y.duplicates(rect, other) }
			isPatch := y.isPatch(rect, y.FillAt(row, run.Col))
			if isPatch && !slices.ContainsFunc(patches, duplicates) && !slices.ContainsFunc(boxes, duplicates) {
				patches = append(patches, &Pane{Rect: rect})
			}
		}
	}
	return patches
}

func (y *Layout) startsPatch(run Rect) bool {
	fill := y.FillAt(run.Row, run.Col)
	return run.Width >= minPatchWidth && run.Width < y.Cols && fill != y.Screen.Fill && fill != NoFill
}

// growPatch takes in the rows above and below a run whose fill changes in the same two columns. That includes a
// highlighted row, which has another fill.
func (g *Grid) growPatch(run Rect) Rect {
	top, bottom := run.Row, run.Bottom()
	for top > 0 && g.hasEdges(run.row(top-1)) {
		top--
	}
	for bottom < g.Rows && g.hasEdges(run.row(bottom)) {
		bottom++
	}
	return Rect{Row: top, Col: run.Col, Width: run.Width, Height: bottom - top}
}

func (g *Grid) hasEdges(b Rect) bool {
	changes := func(col int) bool {
		return col == 0 || col == g.Cols || g.FillAt(b.Row, col-1) != g.FillAt(b.Row, col)
	}
	return changes(b.Col) && changes(b.Right())
}

// isPatch reports whether a rectangle mostly has one fill, which stops at its top or its bottom. The gap between
// two patches has edges too, but its fill goes on.
func (g *Grid) isPatch(b Rect, fill Fill) bool {
	isPopUp := b.Height > 1 && g.HangsFromCursor(b)
	if b.Height < minPatchHeight && !isPopUp {
		return false
	}
	mostlyFilled := func(area Rect) bool {
		return 2*g.Count(area, func(c Cell) bool { return c.Fill() == fill }) >= area.Area()
	}
	goesOn := mostlyFilled(b.row(b.Row-1)) && mostlyFilled(b.row(b.Bottom()))
	return !goesOn && mostlyFilled(b) && !g.isStackOfFields(b)
}

// isStackOfFields reports whether each row of a rectangle has a colon before it, or ends in underscores.
func (g *Grid) isStackOfFields(b Rect) bool {
	for row := b.Row; row < b.Bottom(); row++ {
		hasColon := g.At(row, g.TrimEnd(row, 0, b.Col, " ")-1).Char == ':'
		if !hasColon && g.At(row, b.Right()-1).Char != '_' {
			return false
		}
	}
	return true
}

// duplicates reports whether a patch is only another view of a pane, or lies behind it.
func (g *Grid) duplicates(patch Rect, other *Pane) bool {
	if !patch.overlaps(other.Rect) {
		return false
	}
	if !other.Boxed {
		return !other.Contains(patch) || patch.Grown(1, 2).Contains(other.Rect)
	}
	if patch.Contains(other.Rect) {
		return patch == other.Rect
	}
	if other.Contains(patch) {
		return patch.Width >= other.Inside().Width
	}
	return !g.hides(patch.Grown(1, 0), other)
}

// HangsFromCursor reports whether a rectangle lies straight below or above the cursor, as a completion pop-up does.
func (g *Grid) HangsFromCursor(b Rect) bool {
	cursor := RowRect(g.Cursor.Row, g.Cursor.Col, g.Cursor.Col+1)
	return g.showsCursor() && b.Grown(1, 2).Contains(cursor) && !b.Grown(0, 2).Contains(cursor)
}

// showsCursor reports whether the cursor is visible, or the program has drawn a caret where the hidden one is.
func (g *Grid) showsCursor() bool {
	row, col := g.Cursor.Row, g.Cursor.Col
	own := g.FillAt(row, col)
	return g.Cursor.Visible || own != g.FillAt(row, col-1) && own != g.FillAt(row, col+1)
}
