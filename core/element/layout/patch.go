package layout

import "slices"

const (
	minPatchWidth = 5
	// minPatchHeight keeps an item that is highlighted over two rows from being a patch.
	minPatchHeight = 3
)

// findPatches returns the rectangles that are set apart by their fill, such as a pop-up or a side bar.
func (lay *Layout) findPatches(boxes []*Pane) []*Pane {
	var patches []*Pane
	for row := range lay.Rows {
		for _, run := range lay.Runs(row, 0, lay.Cols) {
			if !lay.startsPatch(run) || len(patches) >= maxPanes {
				continue
			}
			rect := lay.growPatch(run)
			duplicates := func(other *Pane) bool { return lay.duplicates(rect, other) }
			isPatch := lay.isPatch(rect, lay.FillAt(row, run.Col))
			if isPatch && !slices.ContainsFunc(patches, duplicates) && !slices.ContainsFunc(boxes, duplicates) {
				patches = append(patches, &Pane{Rect: rect})
			}
		}
	}
	return patches
}

func (lay *Layout) startsPatch(run Rect) bool {
	fill := lay.FillAt(run.Row, run.Col)
	return run.Width >= minPatchWidth && run.Width < lay.Cols && fill != lay.Screen.Fill && fill != NoFill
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

func (g *Grid) hasEdges(r Rect) bool {
	changes := func(col int) bool {
		return col == 0 || col == g.Cols || g.FillAt(r.Row, col-1) != g.FillAt(r.Row, col)
	}
	return changes(r.Col) && changes(r.Right())
}

// isPatch reports whether a rectangle mostly has one fill, which stops at its top or its bottom. The gap between
// two patches has edges too, but its fill goes on.
func (g *Grid) isPatch(r Rect, fill Fill) bool {
	isPopUp := r.Height > 1 && g.HangsFromCursor(r)
	if r.Height < minPatchHeight && !isPopUp {
		return false
	}
	mostlyFilled := func(area Rect) bool {
		return 2*g.Count(area, func(c Cell) bool { return c.Fill() == fill }) >= area.Area()
	}
	goesOn := mostlyFilled(r.row(r.Row-1)) && mostlyFilled(r.row(r.Bottom()))
	return !goesOn && mostlyFilled(r) && !g.isStackOfFields(r)
}

// isStackOfFields reports whether each row of a rectangle has a colon before it, or ends in underscores.
func (g *Grid) isStackOfFields(r Rect) bool {
	for row := r.Row; row < r.Bottom(); row++ {
		hasColon := g.At(row, g.TrimEnd(row, 0, r.Col, " ")-1).Char == ':'
		if !hasColon && g.At(row, r.Right()-1).Char != '_' {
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
func (g *Grid) HangsFromCursor(r Rect) bool {
	cursor := RowRect(g.Cursor.Row, g.Cursor.Col, g.Cursor.Col+1)
	return g.showsCursor() && r.Grown(1, 2).Contains(cursor) && !r.Grown(0, 2).Contains(cursor)
}

// showsCursor reports whether the cursor is visible, or the program has drawn a caret where the hidden one is.
func (g *Grid) showsCursor() bool {
	return g.Cursor.Visible || g.HasOwnFill(g.Cursor.Row, g.Cursor.Col)
}
