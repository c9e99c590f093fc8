package screen

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Region is a rectangle of cells.
type Region struct {
	Row, Col      int
	Width, Height int
}

// Contains reports whether a cell is inside the region.
func (r Region) Contains(p Position) bool {
	inRows := p.Row >= r.Row && p.Row < r.Row+r.Height
	inCols := p.Col >= r.Col && p.Col < r.Col+r.Width
	return inRows && inCols
}

func (r Region) String() string { return fmt.Sprintf("the region at row %d, col %d", r.Row, r.Col) }

// CheckRegion refuses a region that has no cell on the screen. A nil region is the whole screen.
func (f *Frame) CheckRegion(region *Region) error {
	if region != nil && (region.Row >= len(f.Rows) || region.Col >= f.Cols) {
		return fault.New(fault.Validation, "%v is outside the %dx%d screen", region, f.Cols, len(f.Rows))
	}
	return nil
}

// Within returns the part of the frame inside a region that a caller has given, or all of it for nil.
// It refuses a region that starts outside the frame.
func (f *Frame) Within(region *Region) (*Frame, error) {
	if region == nil {
		return f, nil
	}
	if err := f.CheckRegion(region); err != nil {
		return nil, err
	}
	return f.Cropped(*region), nil
}

// Cropped returns the part of the viewport that is inside a region.
func (f *Frame) Cropped(region Region) *Frame {
	cropped := f.rewrite(func(builder *RowBuilder, at Position, cell Cell) {
		lastColumn := Position{Row: at.Row, Col: at.Col + cell.Width - 1}
		if region.Contains(at) && region.Contains(lastColumn) {
			builder.fill(blankCell, at.Col-region.Col)
			builder.Add(cell)
		}
	})
	top := min(region.Row, len(f.Rows))
	bottom := min(region.Row+region.Height, len(f.Rows))
	cropped.History = nil
	cropped.Rows = cropped.Rows[top:bottom]
	cropped.Cols = max(0, min(region.Width, f.Cols-region.Col))
	cropped.Cursor = Cursor{
		Position: Position{Row: f.Cursor.Row - region.Row, Col: f.Cursor.Col - region.Col},
		Visible:  f.Cursor.Visible && region.Contains(f.Cursor.Position),
	}
	return cropped
}
