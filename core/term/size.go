package term

import "github.com/tuiharness/tuiharness/core/fault"

const (
	// MaxSize is the most columns, and the most rows, that a terminal can have.
	MaxSize = 1000

	minCols = 2 // A wide character needs two columns.
	minRows = 1
)

// CheckSize returns a VALIDATION_ERROR for a size that a terminal cannot have.
func CheckSize(cols, rows int) error {
	if cols < minCols || cols > MaxSize {
		return fault.New(fault.Validation, "cols must be from %d to %d, not %d", minCols, MaxSize, cols).Naming("cols")
	}
	if rows < minRows || rows > MaxSize {
		return fault.New(fault.Validation, "rows must be from %d to %d, not %d", minRows, MaxSize, rows).Naming("rows")
	}
	return nil
}
