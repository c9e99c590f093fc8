package render

import (
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Still is one picture of an animation. The frames of an animation all have the same size.
type Still struct {
	Frame    *screen.Frame
	Duration time.Duration
}

// ChangedRows returns the rows [from, to) outside of which two frames of one size are drawn alike. The range is empty
// if all rows are.
func ChangedRows(before, after *screen.Frame) (from, to int) {
	if before.Palette != after.Palette {
		return 0, len(after.Rows)
	}
	cursorChanged := before.Cursor != after.Cursor
	for index, row := range after.Rows {
		hasCursor := showsCursorIn(before, index) || showsCursorIn(after, index)
		cursorDiffers := cursorChanged && hasCursor
		if !cursorDiffers && isDrawnAlike(before.Rows[index], row) {
			continue
		}
		if to == 0 {
			from = index
		}
		to = index + 1
	}
	return from, to
}

func showsCursorIn(frame *screen.Frame, row int) bool {
	return frame.Cursor.Visible && frame.Cursor.Row == row
}

func isDrawnAlike(a, b *screen.Row) bool {
	if a == b {
		return true
	}
	return a.Text() == b.Text() && slices.Equal(a.Spans, b.Spans)
}
