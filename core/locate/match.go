package locate

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Match is one place that a locator has found.
type Match struct {
	screen.Match
	// Element is nil unless the place was found by its role.
	Element *element.Element
	// named is the part of the element's label that the locator asked for. It is nil if that was all of it.
	named *screen.Match
}

// Centre returns where the mouse goes. Detection can take two controls for one, so it goes to the words that were
// asked for, if those are only a part of the label.
func (m Match) Centre() screen.Position {
	if m.named != nil {
		return m.named.Centre()
	}
	return m.Match.Centre()
}

func asMatches(found []screen.Match) []Match {
	matches := make([]Match, len(found))
	for index, match := range found {
		matches[index].Match = match
	}
	return matches
}

// Bounds returns the smallest rectangle of a frame that holds the match.
func (m Match) Bounds(frame *screen.Frame) screen.Region {
	bounds := screen.Region{Row: m.Row, Width: frame.Cols, Height: m.End.Row - m.Row + 1}
	switch {
	case bounds.Height == 1:
		bounds.Col = m.Col
		bounds.Width = m.End.Col - m.Col
	case m.Clip != nil:
		bounds.Col = m.Clip.Col
		bounds.Width = m.Clip.Width
	}
	return bounds
}

// contains reports whether another match lies inside this one.
func (m Match) contains(inner Match) bool {
	lastCell := screen.Position{Row: inner.End.Row, Col: max(0, inner.End.Col-1)}
	return m.Covers(inner.Position) && m.Covers(lastCell)
}

// isAround is like contains, but an element is not inside itself, nor inside a child that fills it.
func (m Match) isAround(inner Match) bool {
	areElements := m.Element != nil && inner.Element != nil
	if areElements && strings.HasPrefix(m.Element.Ref, inner.Element.Ref) {
		return false
	}
	return m.contains(inner)
}

// place tells matches apart. An element differs from the text in it, and from a parent of the same size.
type place struct {
	start, end screen.Position
	ref        string
}

func (m Match) place() place {
	found := place{start: m.Position, end: m.End}
	if m.Element != nil {
		found.ref = m.Element.Ref
	}
	return found
}
