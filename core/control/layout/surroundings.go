package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// The methods in this file judge by looks alone. They decide which keys are worth trying, and what to do when no key
// moves anything.

// IsCaption reports whether an item is set into a border, or is text that is being typed. Neither can be chosen.
func (s *Scene) IsCaption(item *Item) bool {
	row, last := item.Row, item.segments[len(item.segments)-1]
	isLine := func(col int) bool { return s.at(row, col).isOneOf("─━═") }
	isInBorder := (isLine(item.Start-1) || isLine(item.Start-2)) && (isLine(last.to) || isLine(last.to+1))
	return isInBorder || s.isTyped(last)
}

func (s *Scene) isTyped(segment *Segment) bool {
	return slices.ContainsFunc(s.Carets(), func(caret screen.Position) bool {
		return caret.Row == segment.Row && caret.Col >= segment.End && caret.Col <= segment.to
	})
}

// IsBracketed reports whether an item is drawn like <OK> or [ OK ].
func (s *Scene) IsBracketed(item *Item) bool {
	last := item.segments[len(item.segments)-1]
	lead := s.lead(item.Segment)
	rest := strings.TrimLeft(s.text(last.Row, last.End, s.Cols), " .!?")
	opens := strings.HasSuffix(lead, "[") || strings.HasSuffix(lead, "<")
	return opens && (strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, ">"))
}

// IsInBar reports whether an item is in a row of its own with other items, of which one is highlighted.
func (s *Scene) IsInBar(item *Item) bool {
	var alike, marked int
	for _, other := range s.inRow(item.Row) {
		isInOtherPane := s.hasBorder(item.Row, min(item.End, other.End), max(item.Start, other.Start))
		if isInOtherPane || other == item.Segment {
			continue
		}
		switch {
		case fillOf(other.styles[0]) == fillOf(item.styles[0]):
			alike++
		case s.IsButtonLike(s.PhraseAt(other)):
			marked++
		}
	}
	return !s.HasSiblings(item) && marked == 1 && alike >= 2
}

// HasPeers reports whether other text stands beside an item, so that it may be one of a row of items. The columns of
// one highlighted row do not count.
func (s *Scene) HasPeers(item *Item) bool {
	const widestGap = 40
	return slices.ContainsFunc(s.inRow(item.Row), func(other *Segment) bool {
		from, to := min(item.End, other.End), max(item.Start, other.Start)
		isSameBar := s.isHighlighted(item.Segment) && s.hasOneFill(item.Row, from-1, to+1)
		return !includes(item.segments, other) && to-from <= widestGap && !isSameBar
	})
}

func (s *Scene) hasOneFill(row, from, to int) bool {
	for col := from; col < to; col++ {
		if s.at(row, col).fill() != s.at(row, from).fill() {
			return false
		}
	}
	return true
}

// SeemsToHaveMenu reports whether anything has a pointer or a highlight.
func (s *Scene) SeemsToHaveMenu() bool {
	return slices.ContainsFunc(s.Segments, func(segment *Segment) bool {
		return !s.isTyped(segment) && (s.hasPointer(segment) || s.isHighlighted(segment))
	})
}

// SeemsUpwards reports whether the mark seems to be below an item, or to be on it at the bottom of its list.
func (s *Scene) SeemsUpwards(item *Item) bool {
	column := filter(s.Segments, func(segment *Segment) bool {
		return segment.Start == item.Start && !s.isTyped(segment)
	})
	mark := item.Segment
	for _, segment := range column {
		if s.Emphasis(segment) > s.Emphasis(mark)+clearEmphasis {
			mark = segment
		}
	}
	hasRowBelow := slices.ContainsFunc(column, func(segment *Segment) bool { return segment.Row == item.Row+1 })
	isMarked := s.hasPointer(mark) || s.isHighlighted(mark)
	return isMarked && (mark.Row > item.Row || mark.Row == item.Row && !hasRowBelow)
}

// StandsAlone reports whether an item is marked, and nothing in line with it is marked in the same way.
func (s *Scene) StandsAlone(item *Item) bool {
	if item.has(feature{kind: cursorOn}) {
		return true
	}
	inLine := filter(s.Segments, func(other *Segment) bool {
		isInLine := other.Row == item.Row || other.Start == item.Start
		return isInLine && !includes(item.segments, other) && !s.isTyped(other)
	})
	if s.hasPointer(item.Segment) {
		return s.isOnlyPointer(item, inLine)
	}
	hasRival := slices.ContainsFunc(inLine, func(other *Segment) bool {
		from, to := min(item.Start, other.Start), max(item.End, other.End)
		isOwnRow := other.Row == item.Row && s.hasOneFill(item.Row, from, to)
		isNear := abs(other.Row-item.Row) <= 2
		isAsStrong := s.Emphasis(other) > s.Emphasis(item.Segment)-strongEmphasis
		return isNear && !isOwnRow && s.isHighlighted(other) && isAsStrong
	})
	// The first and the last row of a full screen are its title bar and its status line.
	isBar := s.Alternate && (item.Row == 0 || item.Row == len(s.cells)-1)
	return slices.ContainsFunc(item.segments, s.isHighlighted) && !hasRival && !isBar
}

// OnlyBarredItem returns the item of a list that shows just one and marks it with a bar, as Bubbles does, or nil.
// A bar is drawn like a border, so it takes detection to tell it from one.
func (s *Scene) OnlyBarredItem() *Item {
	options := filter(s.Elements(), func(found element.Element) bool { return found.Role == "option" })
	if len(options) != 1 {
		return nil
	}
	title := s.inRow(options[0].Bounds.Row)
	index := slices.IndexFunc(title, func(segment *Segment) bool { return segment.Start >= options[0].Bounds.Col })
	if index < 0 {
		return nil
	}
	row, col := options[0].Bounds.Row, options[0].Bounds.Col-2
	isBar := func(row int) bool { return s.at(row, col).isOneOf(verticalLines) }
	if !isBar(row) || !isBar(row+1) || s.at(row-1, col).kind != blank {
		return nil
	}
	return s.PhraseAt(title[index])
}

// isOnlyPointer reports whether an item's pointer is a menu's, and none of some other segments has one.
func (s *Scene) isOnlyPointer(item *Item, others []*Segment) bool {
	isStyled := s.isHighlighted(item.Segment) || item.styles[0].Has(screen.Bold)
	mayBeEarlierPrompt := s.Cursor.Visible && item.Row <= s.Cursor.Row && !isStyled
	isAnswer := item.joinsPrevious
	hasRival := slices.ContainsFunc(others, func(other *Segment) bool {
		isFilterPrompt := s.Cursor.Visible && other.Row == s.Cursor.Row
		return s.hasPointer(other) && !isFilterPrompt
	})
	return !mayBeEarlierPrompt && !isAnswer && !hasRival
}

// HasGained reports whether an item has become clearly more prominent since an earlier scene. Unless it is in
// brackets, a new text colour is not enough, since a pane that gets the focus may tint all of its rows.
func (s *Scene) HasGained(item *Item, earlier *Scene) bool {
	then := earlier.Find(item.Segment)
	if then == nil || then.LooksLike(item.Segment) {
		return false
	}
	gain := s.Emphasis(item.Segment) - earlier.Emphasis(then)
	if s.IsBracketed(item) {
		return gain >= clearEmphasis
	}
	isFilled := fillOf(then.styles[0]) != fillOf(item.styles[0]) && s.isHighlighted(item.Segment)
	isNewlyReversed := s.isReversed(item.Segment) && !earlier.isReversed(then)
	hasNewHighlight := gain >= clearEmphasis && isFilled
	return hasNewHighlight || isNewlyReversed || s.HasGainedPointer(item, earlier)
}

// isReversed reports whether a segment is in reverse video, and the rows around it are not. That is a mark even
// where it happens to give the segment the colour of its surroundings.
func (s *Scene) isReversed(segment *Segment) bool {
	isReverse := func(row int) bool { return s.at(row, segment.End-1).style.Has(screen.Reverse) }
	return isReverse(segment.Row) && !isReverse(segment.Row-1) && !isReverse(segment.Row+1)
}

// HasGainedPointer reports whether the cursor or a pointer has come to an item since an earlier scene.
func (s *Scene) HasGainedPointer(item *Item, earlier *Scene) bool {
	then := earlier.Find(item.Segment)
	if then == nil {
		return false
	}
	cursor := feature{kind: cursorOn}
	hasNewCursor := item.has(cursor) && !then.has(cursor)
	hasNewPointer := s.hasPointer(item.Segment) && !earlier.hasPointer(then)
	return hasNewCursor || hasNewPointer
}

// HasNewGlyph reports whether a segment has a symbol before it that it lacked in an earlier scene.
func (s *Scene) HasNewGlyph(segment *Segment, earlier *Scene) bool {
	now, then := s.Find(segment), earlier.Find(segment)
	return now != nil && then != nil && slices.ContainsFunc(now.features, func(each feature) bool {
		return each.kind == glyphInColumn && !then.has(each)
	})
}

// HasChangedNear reports whether anything has changed in an item's pane since an earlier scene, or the cursor has
// come there.
func (s *Scene) HasChangedNear(item *Item, earlier *Scene) bool {
	left, right := item.Start, item.End
	for left > 0 && !s.at(item.Row, left).isOneOf(verticalLines) {
		left--
	}
	for right < s.Cols && !s.at(item.Row, right).isOneOf(verticalLines) {
		right++
	}
	top, bottom := s.paneEdge(item, -1), s.paneEdge(item, 1)
	changed := s.changedCells(earlier)
	if s.Cursor.Visible && s.Cursor != earlier.Cursor {
		changed = append(changed, s.Cursor.Position)
	}
	return slices.ContainsFunc(changed, func(at screen.Position) bool {
		return at.Row >= top && at.Row <= bottom && at.Col >= left && at.Col <= right
	})
}

// paneEdge returns the first row above or below an item that is a border or is empty.
func (s *Scene) paneEdge(item *Item, step int) int {
	row := item.Row
	for len(s.inRow(row)) > 0 && !s.at(row, item.Start).isOneOf(horizontalLines) {
		row += step
	}
	return row
}

// IsButtonLike reports whether an item is in brackets, or has a background that ends just after its text.
func (s *Scene) IsButtonLike(item *Item) bool {
	const widestPadding = 10
	last := item.segments[len(item.segments)-1]
	isShort := !s.hasOneFill(item.Row, last.End-1, last.End+widestPadding)
	return s.IsBracketed(item) || s.isHighlighted(item.Segment) && isShort && !s.hasPointer(item.Segment)
}

// HasLostMark reports whether an item of an earlier scene has gone, or has passed a feature on to another.
func (s *Scene) HasLostMark(item *Item, earlier *Scene) bool {
	leavesItem := func(each transfer) bool { return share(each.from, item.segments) }
	return s.Find(item.Segment) == nil || slices.ContainsFunc(compare(earlier, s).transfers(), leavesItem)
}

// RivalButton returns the button that Enter would press instead of accepting a list's item, or nil. A dialog may have
// one mark in its list and another on the buttons below, of which only the first accepts.
func (s *Scene) RivalButton(item *Item) *Item {
	if s.IsBracketed(item) {
		return nil
	}
	var first *Item
	for _, button := range filter(s.Items(), s.IsBracketed) {
		switch {
		case button.Row <= item.Row:
			continue
		case first == nil || first.Row != button.Row:
			first = button
		case s.isHighlighted(button.Segment) && !s.isHighlighted(first.Segment):
			return button
		}
	}
	return nil
}

// SeemsToHaveButtons reports whether some row has a marked item with others beside it.
func (s *Scene) SeemsToHaveButtons() bool {
	return slices.ContainsFunc(s.Items(), func(item *Item) bool {
		hasDot := strings.ContainsAny(s.lead(item.Segment), "●◉")
		isMarked := hasDot || s.isHighlighted(item.Segment) && s.IsButtonLike(item)
		return isMarked && s.HasPeers(item)
	})
}

// IsOnlyHighlight reports whether an item has a highlight that it has in just one of three or more scenes.
func (s *Scene) IsOnlyHighlight(item *Item, scenes []*Scene) bool {
	own := fillOf(item.styles[0])
	others := filter(scenes, func(scene *Scene) bool {
		then := scene.Find(item.Segment)
		return then != nil && fillOf(then.styles[0]) != own
	})
	return len(others) >= 2 && len(others) == len(scenes)-1 && s.isHighlighted(item.Segment) && s.IsButtonLike(item)
}

// HasSiblings reports whether a row next to an item has other words in the same column, as a list's rows do.
func (s *Scene) HasSiblings(item *Item) bool {
	return slices.ContainsFunc(s.Segments, func(other *Segment) bool {
		isNext := abs(other.Row-item.Row) == 1 && other.Start == item.Start
		isDescription := s.isHighlighted(other) && fillOf(other.styles[0]) == fillOf(item.styles[0])
		return isNext && !isDescription && !s.isTyped(other) && strings.ContainsFunc(other.Text, unicode.IsLetter)
	})
}
