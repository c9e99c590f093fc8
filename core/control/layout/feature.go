package layout

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

type featureKind int

const (
	textColor featureKind = iota
	background
	attribute
	// notDim marks the current item of a list that dims all others.
	notDim
	// glyphInColumn is a symbol in a column of the screen, which suits a list with indented items.
	glyphInColumn
	// glyphBeside is a symbol at a distance from the text, which suits a row of items.
	glyphBeside
	glyphStyle
	cursorOn
	// cursorAfter is weak, because the cursor also stays behind whatever was typed or drawn last.
	cursorAfter
)

// feature is one thing about a segment's looks that a program might use as its mark.
type feature struct {
	kind  featureKind
	style screen.Style
	glyph string
	col   int
}

func (f feature) isPointer() bool { return f.glyph != "" && strings.Contains(pointers, f.glyph) }

func (f feature) isCursor() bool { return f.kind == cursorOn || f.kind == cursorAfter }

func (f feature) isFill() bool {
	return f.kind == background || f.kind == attribute && f.style.Has(screen.Reverse)
}

func (s *Scene) featuresOf(segment *Segment) []feature {
	var all []feature
	for _, style := range segment.styles {
		all = append(all, styleFeatures(style)...)
	}
	for col := segment.from; col < segment.Start; col++ {
		all = append(all, glyphFeatures(s.at(segment.Row, col), col, col-segment.Start)...)
	}
	for col := segment.End; col < segment.to; col++ {
		all = append(all, glyphFeatures(s.at(segment.Row, col), col, col-segment.End)...)
	}
	all = append(all, s.cursorFeatures(segment)...)

	var features []feature
	for _, each := range all {
		if !slices.Contains(features, each) {
			features = append(features, each)
		}
	}
	return features
}

func styleFeatures(style screen.Style) []feature {
	features := []feature{
		{kind: textColor, style: screen.Style{FG: style.FG}},
		{kind: background, style: screen.Style{BG: style.BG}},
	}
	for _, attr := range []screen.Attrs{screen.Bold, screen.Dim, screen.Italic, screen.Underline, screen.Reverse} {
		if style.Has(attr) {
			features = append(features, feature{kind: attribute, style: screen.Style{Attrs: attr}})
		}
	}
	if !style.Has(screen.Dim) {
		features = append(features, feature{kind: notDim})
	}
	return features
}

func glyphFeatures(here cell, col, distance int) []feature {
	if here.kind == blank || here.text == "" {
		return nil
	}
	return []feature{
		{kind: glyphInColumn, glyph: here.text, col: col},
		{kind: glyphBeside, glyph: here.text, col: distance},
		{kind: glyphStyle, style: here.style},
	}
}

func (s *Scene) cursorFeatures(segment *Segment) []feature {
	col := s.Cursor.Col
	switch {
	case !s.Cursor.Visible || s.Cursor.Row != segment.Row:
		return nil
	case col >= segment.End && col <= segment.to:
		return []feature{{kind: cursorAfter}}
	case col >= segment.from && col < segment.End:
		return []feature{{kind: cursorOn}}
	default:
		return nil
	}
}
