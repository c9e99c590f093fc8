package render

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Text returns the rows without the blank ones at the bottom.
func Text(frame *screen.Frame) string { return joinRows(frame.Lines()) }

// ANSI is Text with the escape sequences for its styles.
func ANSI(frame *screen.Frame) string {
	rows := make([]string, len(frame.Rows))
	for index, row := range frame.Rows {
		rows[index] = row.ANSI()
	}
	return joinRows(rows)
}

func joinRows(rows []string) string {
	return strings.TrimRight(strings.Join(rows, "\n"), "\n") + "\n"
}
