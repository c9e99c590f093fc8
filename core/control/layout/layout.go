// Package layout cuts a frame into segments of text, follows them from frame to frame, and learns from the
// differences how a program marks its current item. It does no I/O.
//
// A [Scene] is a frame as segments. Each [Segment] has features, such as a colour or a pointer before it. When a key
// makes one segment lose a feature and another gain it, that is a transfer, and a [Tracker] works out which transfer
// is the mark. A [Label] decides whether the marked [Item] is the one that the caller has named.
package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Scene is a frame as a grid of cells and as segments.
type Scene struct {
	*screen.Frame
	// Segments are in reading order.
	Segments []*Segment

	// cells has an entry for each column. The second column of a wide character has no text.
	cells [][]cell
	byID  map[int]*Segment
	byRow [][]*Segment
	// carets, items and elements are filled in when they are first asked for.
	carets   []screen.Position
	items    []*Item
	elements []element.Element
	// lastID is the highest ID that this scene or an earlier one has given out.
	lastID int
}

// Read makes the scene of a frame. A segment that was in the previous scene too keeps its ID. previous may be nil.
func Read(frame *screen.Frame, previous *Scene) *Scene {
	s := &Scene{Frame: frame, byID: map[int]*Segment{}}
	for _, row := range frame.Rows {
		s.cells = append(s.cells, cellsOf(row, frame.Cols))
	}
	for row := range s.cells {
		s.byRow = append(s.byRow, s.segmentsOf(row))
	}
	s.Segments = slices.Concat(s.byRow...)
	markRepeated(s.Segments)
	if previous != nil {
		s.lastID = previous.lastID
		s.inheritIDs(previous)
	}
	for _, segment := range s.Segments {
		if segment.ID == 0 {
			s.lastID++
			segment.ID = s.lastID
		}
		s.byID[segment.ID] = segment
	}
	return s
}

// Find returns this scene's version of a segment of an earlier scene, or nil if it has gone.
func (s *Scene) Find(earlier *Segment) *Segment { return s.byID[earlier.ID] }

// Words returns the scene's letters. Clocks, counters and spinners leave them as they are.
func (s *Scene) Words() string {
	return strings.Join(strings.FieldsFunc(strings.Join(s.Lines(), "\n"), isNoLetter), " ")
}

func isNoLetter(char rune) bool { return !unicode.IsLetter(char) }

// Elements returns what detection finds in the scene.
func (s *Scene) Elements() []element.Element {
	if s.elements == nil {
		s.elements = element.Detect(s.Frame)
	}
	return s.elements
}

// at returns a cell, which is blank outside the screen.
func (s *Scene) at(row, col int) cell {
	if row < 0 || row >= len(s.cells) || col < 0 || col >= len(s.cells[row]) {
		return cell{text: " "}
	}
	return s.cells[row][col]
}

// text returns the columns [from, to) of a row, with a space for each piece of a border.
func (s *Scene) text(row, from, to int) string {
	var text strings.Builder
	for col := from; col < to; col++ {
		here := s.at(row, col)
		if here.kind == border {
			text.WriteByte(' ')
		} else {
			text.WriteString(here.text)
		}
	}
	return text.String()
}

// inRow returns the segments of one row.
func (s *Scene) inRow(row int) []*Segment {
	if row < 0 || row >= len(s.byRow) {
		return nil
	}
	return s.byRow[row]
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, each := range all {
		if keep(each) {
			kept = append(kept, each)
		}
	}
	return kept
}

func abs(number int) int { return max(number, -number) }

// squeeze leaves one space between words, and none around them.
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
