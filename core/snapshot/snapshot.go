// Package snapshot writes a frame as the text of a snapshot file, and compares such texts.
//
// Format 1 is a header with the size, one line for each row down to the last that is not blank, and,
// if styles were asked for, one line for each styled stretch:
//
//	tuiharness snapshot 1, 80x24
//	|Saved
//	style row 0, col 0, width 5: bold fg=green
//
// A secret is written as stars. So if there are stars and secrets, a last line says which stars are ours:
//
//	secrets in clear text: none
package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	format      = "1"
	rowPrefix   = "|"
	stylePrefix = "style "
	// secretsPrefix is followed by the rows in which the program shows a secret, or by noRows.
	secretsPrefix = "secrets in clear text: "
	noRows        = "none"
)

// Snapshot is the content of a snapshot file.
type Snapshot struct {
	// size has the form "80x24".
	size string
	// rows and styles are the lines of the file, without their prefixes.
	rows, styles []string
	// secretRows is the rest of the line about secrets, or "" if the file has no such line.
	secretRows string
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

// WithSecrets returns the snapshot with a note of the rows in which its stars hide a secret. unhidden is its frame as
// the program has drawn it.
func (s Snapshot) WithSecrets(unhidden *screen.Frame) Snapshot {
	hasStar := func(row string) bool { return strings.Contains(row, "*") }
	if !slices.ContainsFunc(s.rows, hasStar) {
		return s
	}
	var rows []string
	for index, line := range unhidden.Lines() {
		if line != s.row(index) {
			rows = append(rows, fmt.Sprintf("row %d", index))
		}
	}
	s.secretRows = cmp.Or(strings.Join(rows, ", "), noRows)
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
	if s.secretRows != "" {
		text.WriteString(secretsPrefix + s.secretRows + "\n")
	}
	return text.String()
}
