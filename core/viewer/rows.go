package viewer

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

// rowData is a row in JSON. As a string it can be compared, so that equal rows are stored once.
type rowData string

// MarshalJSON implements json.Marshaler.
func (r rowData) MarshalJSON() ([]byte, error) { return []byte(r), nil }

// cellKind says how the app draws a cell.
type cellKind int

const (
	// letter is a character that every monospace font has, in the width of one column.
	letter cellKind = iota
	// shape is drawn by the app, as it is in pictures.
	shape
	// glyph may come from a font with another width, so the app gives each a box of its own.
	glyph
)

// commonLetters are the Latin, Greek and Cyrillic characters of the WGL4 set, which monospace fonts cover.
var commonLetters = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: ' ', Hi: '~', Stride: 1},
	{Lo: '®', Hi: 'ſ', Stride: 1},
	{Lo: 'Α', Hi: 'ώ', Stride: 1},
	{Lo: 'Ѐ', Hi: 'џ', Stride: 1},
}}

func kindOf(cell screen.Cell) cellKind {
	char, size := utf8.DecodeRuneInString(cell.Text)
	switch {
	case size < len(cell.Text) || cell.Width != 1:
		return glyph
	case unicode.Is(commonLetters, char):
		return letter
	case render.IsShape(char):
		return shape
	default:
		return glyph
	}
}

// run is a stretch of letters or of shapes in one style, or else one glyph.
type run struct {
	kind  cellKind
	style screen.Style
	text  []byte
	// width is that of the first cell.
	width int
}

// takes reports whether the next cell continues the run.
func (r run) takes(kind cellKind, style screen.Style) bool {
	return kind != glyph && kind == r.kind && style == r.style
}

func runsOf(row *screen.Row) []run {
	var runs []run
	for _, cell := range row.Cells() {
		kind := kindOf(cell)
		last := len(runs) - 1
		if last >= 0 && runs[last].takes(kind, cell.Style) {
			runs[last].text = append(runs[last].text, cell.Text...)
		} else {
			runs = append(runs, run{kind: kind, style: cell.Style, text: []byte(cell.Text), width: cell.Width})
		}
	}
	return runs
}

// addRow stores a run as [style, text], in which each code point is a cell, and a glyph as [style, text, width].
func (s *screens) addRow(row *screen.Row, drawnIn colors) int {
	key := drawnRow{row: row, colors: drawnIn}
	if index, known := s.rowIndexes[key]; known {
		return index
	}
	data := struct {
		Runs    [][]any `json:"runs"`
		Wrapped bool    `json:"wrapped,omitzero"`
	}{Runs: [][]any{}, Wrapped: row.Wrapped}
	runs := runsOf(row)
	for index, each := range runs {
		text := string(each.text)
		if index == len(runs)-1 && each.style == (screen.Style{}) && !row.Wrapped {
			text = strings.TrimRight(text, " ")
		}
		fields := []any{s.addStyle(each.style, drawnIn), text}
		switch each.kind {
		case glyph:
			fields = append(fields, each.width)
		case shape:
			s.addShapes(text)
		}
		if text != "" {
			data.Runs = append(data.Runs, fields)
		}
	}
	encoded, _ := json.Marshal(data) // Numbers and strings can always be encoded.
	s.rowIndexes[key] = s.Rows.add(rowData(encoded))
	return s.rowIndexes[key]
}

func (s *screens) addShapes(chars string) {
	for _, char := range chars {
		if _, known := s.Shapes[string(char)]; !known {
			s.Shapes[string(char)] = render.Shape(char)
		}
	}
}
