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
