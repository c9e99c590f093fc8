// Package snapshot writes a frame as the text of a snapshot file, and compares such texts.
//
// Format 1 is a header with the size, one line for each row down to the last that is not blank, and,
// if styles were asked for, one line for each styled stretch:
//
//	tuiharness snapshot 1, 80x24
//	|Saved
//	style row 0, col 0, width 5: bold fg=green
package snapshot

import (
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	format      = "1"
	rowPrefix   = "|"
	stylePrefix = "style "
)

// Snapshot is the content of a snapshot file.
type Snapshot struct {
	// size has the form "80x24".
	size string
	// rows and styles are the lines of the file, without their prefixes.
	rows, styles []string
}

// Of takes a snapshot of a viewport.
func Of(frame *screen.Frame, withStyles bool) Snapshot {
	s := Snapshot{
		size: fmt.Sprintf("%dx%d", frame.Cols, len(frame.Rows)),
		rows: withoutBlankEnd(frame.Lines()),
	}
	if withStyles {
		s.styles = describeStyles(frame)
	}
	return s
}

func describeStyles(frame *screen.Frame) []string {
	var styles []string
	for index, row := range frame.Rows {
		for _, span := range row.Spans {
			style := fmt.Sprintf("row %d, col %d, width %d: %s", index, span.Col, span.Width, span.Style)
			styles = append(styles, style)
		}
	}
	return styles
}

func withoutBlankEnd(rows []string) []string {
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// String returns the text of the file.
func (s Snapshot) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "tuiharness snapshot %s, %s\n", format, s.size)
	for _, row := range s.rows {
		text.WriteString(rowPrefix + row + "\n")
	}
	for _, style := range s.styles {
		text.WriteString(stylePrefix + style + "\n")
	}
	return text.String()
}
