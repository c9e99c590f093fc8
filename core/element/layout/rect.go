package layout

// Rect is a rectangle of cells on the screen.
type Rect struct {
	// Row is the top row, counted from 0 at the top of the screen.
	Row int
	// Col is the leftmost column, counted from 0 at the left of the screen.
	Col int
	// Width is the number of columns.
	Width int
	// Height is the number of rows.
	Height int
}

// RowRect returns the columns [from, to) of one row.
func RowRect(row, from, to int) Rect {
	return Rect{Row: row, Col: from, Width: to - from, Height: 1}
}

// Right is the first column that lies outside the rectangle.
func (r Rect) Right() int { return r.Col + r.Width }

// Bottom is the first row that lies outside the rectangle.
func (r Rect) Bottom() int { return r.Row + r.Height }

// Area is the number of cells.
func (r Rect) Area() int { return r.Width * r.Height }

// Inside returns what a border of one cell encloses.
func (r Rect) Inside() Rect {
	return Rect{Row: r.Row + 1, Col: r.Col + 1, Width: r.Width - 2, Height: r.Height - 2}
}

// Contains reports whether every cell of inner is in the rectangle.
func (r Rect) Contains(inner Rect) bool {
	containsRows := inner.Row >= r.Row && inner.Bottom() <= r.Bottom()
	containsCols := inner.Col >= r.Col && inner.Right() <= r.Right()
	return containsRows && containsCols
}

// Union returns the smallest rectangle that contains both.
func (r Rect) Union(other Rect) Rect {
	top := min(r.Row, other.Row)
	left := min(r.Col, other.Col)
	bottom := max(r.Bottom(), other.Bottom())
	right := max(r.Right(), other.Right())
	return Rect{Row: top, Col: left, Width: right - left, Height: bottom - top}
}

// overlaps reports whether two rectangles have a cell in common.
func (r Rect) overlaps(other Rect) bool {
	sharesRows := r.Row < other.Bottom() && other.Row < r.Bottom()
	sharesCols := r.Col < other.Right() && other.Col < r.Right()
	return sharesRows && sharesCols
}

// Grown returns the rectangle with a margin of some rows and columns on each side.
func (r Rect) Grown(rows, cols int) Rect {
	return Rect{Row: r.Row - rows, Col: r.Col - cols, Width: r.Width + 2*cols, Height: r.Height + 2*rows}
}

// column returns one column of the rectangle's rows.
func (r Rect) column(col int) Rect { return Rect{Row: r.Row, Col: col, Width: 1, Height: r.Height} }

// row returns one row of the rectangle's columns.
func (r Rect) row(row int) Rect { return RowRect(row, r.Col, r.Right()) }

// intersection returns the cells that two rectangles have in common, which may be none.
func (r Rect) intersection(other Rect) Rect {
	if !r.overlaps(other) {
		return Rect{}
	}
	top, left := max(r.Row, other.Row), max(r.Col, other.Col)
	bottom, right := min(r.Bottom(), other.Bottom()), min(r.Right(), other.Right())
	return Rect{Row: top, Col: left, Width: right - left, Height: bottom - top}
}
