package element

// Bounds is the rectangle of cells that an element covers.
type Bounds struct {
	// Row is the top row, counted from 0 at the top of the screen.
	Row int `json:"row"`
	// Col is the leftmost column, counted from 0 at the left of the screen.
	Col int `json:"col"`
	// Width is the number of columns.
	Width int `json:"width"`
	// Height is the number of rows.
	Height int `json:"height"`
}

// rowBounds returns the columns [from, to) of one row.
func rowBounds(row, from, to int) Bounds {
	return Bounds{Row: row, Col: from, Width: to - from, Height: 1}
}

// right and bottom are the first column and the first row that lie outside the rectangle.
func (b Bounds) right() int  { return b.Col + b.Width }
func (b Bounds) bottom() int { return b.Row + b.Height }

func (b Bounds) area() int { return b.Width * b.Height }

// inside returns what a border of one cell encloses.
func (b Bounds) inside() Bounds {
	return Bounds{Row: b.Row + 1, Col: b.Col + 1, Width: b.Width - 2, Height: b.Height - 2}
}

func (b Bounds) contains(inner Bounds) bool {
	containsRows := inner.Row >= b.Row && inner.bottom() <= b.bottom()
	containsCols := inner.Col >= b.Col && inner.right() <= b.right()
	return containsRows && containsCols
}

// union returns the smallest rectangle that contains both.
func (b Bounds) union(other Bounds) Bounds {
	top := min(b.Row, other.Row)
	left := min(b.Col, other.Col)
	bottom := max(b.bottom(), other.bottom())
	right := max(b.right(), other.right())
	return Bounds{Row: top, Col: left, Width: right - left, Height: bottom - top}
}
