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
func (b Rect) Right() int { return b.Col + b.Width }

// Bottom is the first row that lies outside the rectangle.
func (b Rect) Bottom() int { return b.Row + b.Height }

// Area is the number of cells.
func (b Rect) Area() int { return b.Width * b.Height }

// Inside returns what a border of one cell encloses.
func (b Rect) Inside() Rect {
	return Rect{Row: b.Row + 1, Col: b.Col + 1, Width: b.Width - 2, Height: b.Height - 2}
}

// Contains reports whether every cell of inner is in the rectangle.
func (b Rect) Contains(inner Rect) bool {
	containsRows := inner.Row >= b.Row && inner.Bottom() <= b.Bottom()
	containsCols := inner.Col >= b.Col && inner.Right() <= b.Right()
	return containsRows && containsCols
}

// Union returns the smallest rectangle that contains both.
func (b Rect) Union(other Rect) Rect {
	top := min(b.Row, other.Row)
	left := min(b.Col, other.Col)
	bottom := max(b.Bottom(), other.Bottom())
	right := max(b.Right(), other.Right())
	return Rect{Row: top, Col: left, Width: right - left, Height: bottom - top}
}

// overlaps reports whether two rectangles have a cell in common.
func (b Rect) overlaps(other Rect) bool {
	sharesRows := b.Row < other.Bottom() && other.Row < b.Bottom()
	sharesCols := b.Col < other.Right() && other.Col < b.Right()
	return sharesRows && sharesCols
}

// Grown returns the rectangle with a margin of some rows and columns on each side.
func (b Rect) Grown(rows, cols int) Rect {
	return Rect{Row: b.Row - rows, Col: b.Col - cols, Width: b.Width + 2*cols, Height: b.Height + 2*rows}
}

// column returns one column of the rectangle's rows.
func (b Rect) column(col int) Rect { return Rect{Row: b.Row, Col: col, Width: 1, Height: b.Height} }

// row returns one row of the rectangle's columns.
func (b Rect) row(row int) Rect { return RowRect(row, b.Col, b.Right()) }

// intersection returns the cells that two rectangles have in common, which may be none.
func (b Rect) intersection(other Rect) Rect {
	if !b.overlaps(other) {
		return Rect{}
	}
	top, left := max(b.Row, other.Row), max(b.Col, other.Col)
	bottom, right := min(b.Bottom(), other.Bottom()), min(b.Right(), other.Right())
	return Rect{Row: top, Col: left, Width: right - left, Height: bottom - top}
}
