package layout

import (
	"github.com/tuiharness/tuiharness/core/screen"
)

// Carets returns where typed text may go: the terminal's cursor if it is visible, and else each cell that looks like
// a cursor that the program draws itself.
func (s *Scene) Carets() []screen.Position {
	if s.Cursor.Visible {
		return []screen.Position{s.Cursor.Position}
	}
	if s.carets == nil {
		s.carets = s.drawnCarets()
	}
	return s.carets
}

func (s *Scene) drawnCarets() []screen.Position {
	carets := []screen.Position{}
	for row, cells := range s.cells {
		for col := range cells {
			if s.isDrawnCaret(row, col) {
				carets = append(carets, screen.Position{Row: row, Col: col})
			}
		}
	}
	return carets
}

func (s *Scene) isDrawnCaret(row, col int) bool {
	here, left, right := s.at(row, col), s.at(row, col-1), s.at(row, col+1)
	if right.text == "" {
		right = s.at(row, col+2)
	}
	// A scroll bar and a shadow are one cell wide too, but taller.
	isLike := func(other cell) bool { return other.style == here.style && other.text == here.text }
	if here.text == "" || isLike(s.at(row-1, col)) || isLike(s.at(row+1, col)) {
		return false
	}
	if here.kind == border {
		isTrack := func(other cell) bool { return other.kind == border && !other.isOneOf(horizontalLines) }
		isThumb := isTrack(s.at(row-1, col)) || isTrack(s.at(row+1, col))
		return here.isOneOf("█▌") && left.kind != border && right.kind == blank && left.text != "×" && !isThumb
	}
	isBetweenBorders := left.kind == border && right.kind == border
	return here.fill() != left.fill() && here.fill() != right.fill() && !isBetweenBorders
}
