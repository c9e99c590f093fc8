package layout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Caption is the text that names a field: before it, above it, or in it as a placeholder.
type Caption struct {
	Row, Start, End int
}

// Captions returns the places where a label may name a field. It may be some words of a longer question, unless the
// screen also has it alone.
func (s *Scene) Captions(label Label) []Caption {
	var best []Caption
	bestFit := Fragment
	if label.least == Exact {
		bestFit = Exact
	}
	for _, segment := range s.Segments {
		if segment.joinsPrevious {
			continue
		}
		caption, fit := s.captionIn(s.phraseOf(segment), label)
		if fit > bestFit {
			best, bestFit = nil, fit
		}
		if fit == bestFit {
			best = append(best, caption)
		}
	}
	return best
}

// captionEnd finds the end of a question that has its answer after it.
var captionEnd = regexp.MustCompile(`[\pL\pN)\]*] ?[:?›»>…]+(?: |$)`)

// captionIn finds a label, as whole words, in the part of a phrase that comes before any answer.
func (s *Scene) captionIn(phrase []*Segment, label Label) (Caption, Fit) {
	row, from, to := phrase[0].Row, phrase[0].from, phrase[len(phrase)-1].to
	text := s.text(row, from, to)
	for _, found := range label.anyCase.FindAllStringIndex(text, -1) {
		start, end := s.columnAfter(row, from, found[0]), s.columnAfter(row, from, found[1])
		if s.at(row, start-1).kind == letter || s.at(row, end).kind == letter {
			continue
		}
		caption := Caption{Row: row, Start: start, End: s.questionEnd(row, end, to)}
		question := squeeze(s.text(row, from, caption.End))
		bare := strings.TrimRight(question, " :?›»>…*")
		return caption, max(Fragment, label.fitText(question), label.fitText(bare))
	}
	return Caption{}, NoFit
}

// columnAfter returns the column that is a number of bytes into the text that starts at a column.
func (s *Scene) columnAfter(row, col, bytes int) int {
	for bytes > 0 || s.at(row, col).text == "" {
		bytes -= len(s.text(row, col, col+1))
		col++
	}
	return col
}

// questionEnd returns where the question ends that goes on at col: after its colon, or where its style does.
func (s *Scene) questionEnd(row, col, limit int) int {
	style := s.at(row, col-1).style
	for ; col < limit; col++ {
		if s.at(row, col-1).isOneOf(":?") && s.at(row, col).kind == blank {
			break
		}
		if s.at(row, col).kind != blank && s.at(row, col).style != style {
			break
		}
	}
	for s.at(row, col-1).kind == blank && col > 0 {
		col--
	}
	return col
}

// AreDrawnAlike reports whether two captions have one style and are in line. That tells two fields with one label from
// a field and a title.
func (s *Scene) AreDrawnAlike(a, b Caption) bool {
	return s.at(a.Row, a.Start).style == s.at(b.Row, b.Start).style && (a.Start == b.Start || a.Row == b.Row)
}

// furthestField is how many rows a field may be below its caption.
const furthestField = 3

// Owns reports whether a caret is in the field that a caption names.
func (s *Scene) Owns(caption Caption, caret screen.Position) bool {
	switch {
	case caret.Row == caption.Row:
		return caret.Col >= caption.Start && s.isOneField(caption.Row, caption.End, caret.Col)
	case caret.Row < caption.Row || caret.Row > caption.Row+furthestField:
		return false
	case s.hasFieldBeside(caption):
		return s.wrapsDownTo(caption.Row, caret.Row) && !s.hasOwnCaption(caption, caret)
	default:
		return s.leadsDownTo(caption, caret) && !s.hasOwnCaption(caption, caret)
	}
}

// wrapsDownTo reports whether the rows [from, to) of the main screen are full, as those of a long answer are.
func (s *Scene) wrapsDownTo(from, to int) bool {
	for row := from; row < to; row++ {
		isFull := s.at(row, s.Cols-1).isInk() || s.at(row, s.Cols-2).isInk()
		if !isFull {
			return false
		}
	}
	return !s.Alternate
}

// isOneField reports whether the columns [from, to) hold at most one value, and no further caption.
func (s *Scene) isOneField(row, from, to int) bool {
	if to <= from {
		return true
	}
	between := filter(s.inRow(row), func(segment *Segment) bool { return segment.Start >= from && segment.Start < to })
	for index, segment := range between {
		isCaption := strings.HasSuffix(s.trail(segment), ":") && segment.to < to
		if isCaption || index > 0 && !segment.joinsPrevious {
			return false
		}
	}
	// A field with a background of its own ends where the caption's background comes back.
	ground := s.at(row, from-1).fill()
	for col := from + 1; col < to; col++ {
		followsField := s.at(row, col-1).fill() != ground && s.at(row, col-2).fill() != ground
		if followsField && s.at(row, col).fill() == ground {
			return false
		}
	}
	return true
}

// hasFieldBeside reports whether an answer or an empty field follows a caption in its own row.
func (s *Scene) hasFieldBeside(caption Caption) bool {
	const reach = 16
	ground := s.at(caption.Row, caption.End-1).fill()
	isHint := strings.HasPrefix(strings.TrimSpace(s.text(caption.Row, caption.End, caption.End+reach)), "(")
	for col := caption.End; col < caption.End+reach && !isHint; col++ {
		here := s.at(caption.Row, col)
		if here.kind == border {
			return false
		}
		isAnswer := here.kind == letter && col <= caption.End+3
		hasOwnFill := here.fill() != ground && s.at(caption.Row+1, col).fill() != here.fill()
		isEmptyField := here.isOneOf("_[") || hasOwnFill
		if isAnswer || isEmptyField {
			return true
		}
	}
	return false
}

// leadsDownTo reports whether only a description, a blank row or a border is between a caption and a caret below it.
func (s *Scene) leadsDownTo(caption Caption, caret screen.Position) bool {
	if caret.Col < caption.Start-widestIndent || s.crossesPane(caret.Row, caption.End+widestIndent, caret.Col) {
		return false
	}
	style := s.at(caption.Row, caption.Start).style
	hasText := false
	for row := caption.Row + 1; row < caret.Row; row++ {
		below := filter(s.inRow(row), func(segment *Segment) bool {
			return segment.Start < caption.End+widestIndent && segment.End > caption.Start
		})
		if len(below) == 0 {
			if hasText && !s.at(row, caret.Col).isOneOf(horizontalLines) {
				return false
			}
			continue
		}
		if hasText || below[0].styles[0] == style || s.hasPointer(below[0]) || s.isHighlighted(below[0]) {
			return false
		}
		hasText = true
	}
	return true
}

// crossesPane reports whether a border or a wide gap is in the columns [from, to), so that to is in a neighbour.
func (s *Scene) crossesPane(row, from, to int) bool {
	return s.hasBorder(row, from, to) || strings.Contains(s.text(row, from, to), "    ")
}

// hasOwnCaption reports whether the caret's row names its field itself, or is a button.
func (s *Scene) hasOwnCaption(caption Caption, caret screen.Position) bool {
	before := filter(s.inRow(caret.Row), func(segment *Segment) bool {
		return segment.Start <= caret.Col && segment.End > caption.Start-widestIndent
	})
	if len(before) == 0 {
		return false
	}
	first := before[0]
	style := s.at(caption.Row, caption.Start).style
	isStyledAlike := style != screen.Style{} && first.styles[0] == style && first.Start == caption.Start
	isQuestion := captionEnd.MatchString(s.text(caret.Row, first.Start, caret.Col))
	isButton := strings.HasSuffix(s.lead(first), "<") || slices.ContainsFunc(before, func(segment *Segment) bool {
		return segment != first && !segment.joinsPrevious
	})
	return isStyledAlike || isQuestion || isButton
}

// EndOfOutput returns the place after the last text on the screen, where a prompt that draws no cursor takes input.
func (s *Scene) EndOfOutput() screen.Position {
	if len(s.Segments) == 0 {
		return screen.Position{}
	}
	last := s.Segments[len(s.Segments)-1]
	return screen.Position{Row: last.Row, Col: last.to + 1}
}

// HasChangedAt reports whether anything has changed in the rows where a caption's field may be.
func (s *Scene) HasChangedAt(caption Caption, earlier *Scene) bool {
	return slices.ContainsFunc(s.changedCells(earlier), func(at screen.Position) bool {
		return at.Row >= caption.Row && at.Row <= caption.Row+furthestField
	})
}
