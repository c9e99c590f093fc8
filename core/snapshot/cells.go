package snapshot

import (
	"fmt"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/mattn/go-runewidth"

	"github.com/tuiharness/tuiharness/core/screen"
)

// maxSide bounds the size that a file's header can ask for. It is that of the largest terminal.
const maxSide = 1000

// widths does not depend on the locale.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// Frame returns the snapshot as cells. A file does not say how wide its characters are, so a character that the
// reference frame has too gets its width from there.
func (s Snapshot) Frame(reference *screen.Frame) *screen.Frame {
	var cols, height int
	_, _ = fmt.Sscanf(s.size, "%dx%d", &cols, &height) // Parse has checked the form.
	frame := &screen.Frame{Cols: min(max(cols, 1), maxSide), Palette: reference.Palette}
	known := cellWidths(reference)
	styled := s.styledRows()
	for index := range min(max(height, len(s.rows), 1), maxSide) {
		row := buildRow(splitCells(s.row(index), known), styled[index])
		frame.Rows = append(frame.Rows, row)
		frame.Cols = max(frame.Cols, row.Width())
	}
	return frame
}

func cellWidths(frame *screen.Frame) map[string]int {
	known := map[string]int{}
	for _, row := range frame.Rows {
		for _, cell := range row.Cells() {
			known[cell.Text] = cell.Width
		}
	}
	return known
}

// splitCells takes a grapheme cluster for one cell, unless the terminal has given its start a cell of its own.
func splitCells(text string, known map[string]int) []screen.Cell {
	var cells []screen.Cell
	for text != "" {
		cluster := graphemes.FromString(text).First()
		cell := screen.Cell{Text: cluster, Width: min(max(widths.StringWidth(cluster), 1), 2)}
		for end := len(cluster); end > 0; end-- {
			if width, ok := known[cluster[:end]]; ok && !startsWithMark(cluster[end:]) {
				cell = screen.Cell{Text: cluster[:end], Width: width}
				break
			}
		}
		cells = append(cells, cell)
		text = text[len(cell.Text):]
	}
	return cells
}

// startsWithMark reports whether the first code point of a text takes no column, and so cannot start a cell.
func startsWithMark(text string) bool {
	for _, char := range text {
		return widths.RuneWidth(char) == 0
	}
	return false
}

// styledRows returns rows that have only the spans of the style lines, by their numbers.
func (s Snapshot) styledRows() map[int]screen.Row {
	rows := map[int]screen.Row{}
	for _, line := range s.styles {
		place, words, _ := strings.Cut(line, ": ")
		var index int
		span := screen.Span{Style: screen.ParseStyle(words)}
		_, err := fmt.Sscanf(place, "row %d, col %d, width %d", &index, &span.Col, &span.Width)
		if err == nil {
			rows[index] = screen.Row{Spans: append(rows[index].Spans, span)}
		}
	}
	return rows
}

// buildRow adds the styled blanks at the row's end, which the file's text leaves out.
func buildRow(cells []screen.Cell, styled screen.Row) *screen.Row {
	var builder screen.RowBuilder
	col := 0
	for _, cell := range cells {
		cell.Style = styled.StyleAt(col)
		builder.Add(cell)
		col += cell.Width
	}
	for _, span := range styled.Spans {
		for ; col < min(span.Col+span.Width, maxSide); col++ {
			builder.Add(screen.Cell{Text: " ", Width: 1, Style: styled.StyleAt(col)})
		}
	}
	return builder.Finish(false)
}

// DifferentCells returns the stretches of rows in which two frames have other characters or styles.
func DifferentCells(one, other *screen.Frame) []screen.Region {
	var regions []screen.Region
	cols := max(one.Cols, other.Cols)
	for index := range max(len(one.Rows), len(other.Rows)) {
		these, those := columnsOf(one, index, cols), columnsOf(other, index, cols)
		differedBefore := false
		for col := range cols {
			differs := these[col] != those[col]
			switch {
			case differs && differedBefore:
				regions[len(regions)-1].Width++
			case differs:
				regions = append(regions, screen.Region{Row: index, Col: col, Width: 1, Height: 1})
			}
			differedBefore = differs
		}
	}
	return regions
}

// columnsOf returns the cell that covers each column of a row. Those outside the frame are blank.
func columnsOf(frame *screen.Frame, index, cols int) []screen.Cell {
	var columns []screen.Cell
	if index < len(frame.Rows) {
		for _, cell := range frame.Rows[index].Cells() {
			for range cell.Width {
				columns = append(columns, cell)
			}
		}
	}
	for len(columns) < cols {
		columns = append(columns, screen.Cell{Text: " ", Width: 1})
	}
	return columns
}
