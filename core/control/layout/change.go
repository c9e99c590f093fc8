package layout

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
)

// clock matches a time of day with its seconds.
var clock = regexp.MustCompile(`\d+:\d\d:\d\d`)

// HasChangedSince is stricter than [Scene.Resembles]. It also notices a list of numbers that has scrolled, and a
// mark that has come to an item of one letter. It still ignores a spinner, a caret that blinks, and one clock.
func (s *Scene) HasChangedSince(earlier *Scene) bool {
	if !s.Resembles(earlier) || s.hasRestyledLetter(earlier) {
		return true
	}
	clocks := 0
	for row := range s.cells {
		now, then := s.RowText(row), earlier.RowText(row)
		switch {
		case hasSameWords(now, then):
		case hasSameWords(clock.ReplaceAllString(now, ""), clock.ReplaceAllString(then, "")):
			clocks++
		default:
			return true
		}
	}
	return clocks > 1
}

// hasRestyledLetter reports whether a segment of one letter has changed its style.
func (s *Scene) hasRestyledLetter(earlier *Scene) bool {
	return slices.ContainsFunc(s.Segments, func(now *Segment) bool {
		then := earlier.Find(now)
		isOneLetter := then != nil && then.Text == now.Text && utf8.RuneCountInString(now.Text) == 1
		return isOneLetter && !slices.Equal(now.styles, then.styles)
	})
}

// hasSameWords compares the letters and digits of two texts.
func hasSameWords(a, b string) bool {
	return slices.Equal(strings.FieldsFunc(a, isNoWordPart), strings.FieldsFunc(b, isNoWordPart))
}

// Resembles reports whether two scenes show one state of the program. They may differ in digits, as a clock does,
// and in one other cell, as a spinner or a blinking cursor does.
func (s *Scene) Resembles(other *Scene) bool {
	if s.Cursor.Visible && s.Cursor != other.Cursor {
		return false
	}
	return len(s.changedCells(other)) <= 1
}

// changedCells returns the cells that differ in more than a digit.
func (s *Scene) changedCells(other *Scene) []screen.Position {
	var changed []screen.Position
	for row, cells := range s.cells {
		for col, now := range cells {
			then := other.at(row, col)
			isSameText := now.text == then.text || unicode.IsDigit(now.char()) && unicode.IsDigit(then.char())
			if !isSameText || now.style != then.style {
				changed = append(changed, screen.Position{Row: row, Col: col})
			}
		}
	}
	return changed
}
