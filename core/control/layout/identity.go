package layout

import (
	"cmp"
	"slices"
	"strings"
)

// widestIndent is how far a mark may push its item's text aside.
const widestIndent = 4

// inheritIDs pairs the segments with those of the previous scene. It goes by their text, so that it follows a list
// that scrolls, and leaves out what a key replaces, such as a preview or a counter.
func (s *Scene) inheritIDs(previous *Scene) {
	earlier := byText(previous.Segments)
	p := pairing{scene: s, taken: map[int]bool{}}
	p.pairUnique(previous, earlier)
	// Cells go with their rows first, or an equal cell that has scrolled into their place would get their ID.
	for _, segment := range s.Segments {
		if beside, isFound := p.anchorBeside(segment); isFound {
			p.pairInRow(segment, earlier[segment.Text], segment.Row-beside.scrolled)
		}
	}
	for _, segment := range s.Segments {
		p.pairInRow(segment, earlier[segment.Text], segment.Row-p.scrolledNear(segment))
	}
	for _, segment := range s.Segments {
		p.pairInRow(segment, earlier[segment.Text], segment.Row)
	}
	// A hint that only the current item has, or a highlight on a part of a phrase, makes a text longer or shorter.
	// Of several pieces, the one with another background carries the ID, since that is where the mark is.
	for _, needsNewFill := range []bool{true, false} {
		for _, segment := range s.Segments {
			p.pairWithPiece(segment, previous, needsNewFill)
		}
	}
}

func byText(segments []*Segment) map[string][]*Segment {
	groups := map[string][]*Segment{}
	for _, segment := range segments {
		groups[segment.Text] = append(groups[segment.Text], segment)
	}
	return groups
}

func markRepeated(segments []*Segment) {
	counts := map[string]int{}
	for _, segment := range segments {
		counts[segment.Text]++
	}
	for _, segment := range segments {
		segment.isRepeated = counts[segment.Text] > 1
	}
}

// isPieceOf reports whether a text is the start or the end of another, or is a part of it in the same columns.
func (g *Segment) isPieceOf(other *Segment) bool {
	isStart := g.isAlignedWith(other) && strings.HasPrefix(other.Text, g.Text+" ")
	return isStart || g.Start >= other.Start && g.End <= other.End && hasWords(other.Text, g.Text)
}

// hasWords reports whether a text has a part with no letter directly before or after it.
func hasWords(text, part string) bool {
	words := func(text string) string { return " " + strings.Join(strings.FieldsFunc(text, isNoWordPart), " ") + " " }
	return text != part && strings.Contains(words(text), words(part))
}

func isNoWordPart(char rune) bool { return kindOf(char) != letter }

func (g *Segment) isAlignedWith(other *Segment) bool { return abs(g.Start-other.Start) <= widestIndent }

// pairing hands the IDs of the previous scene to the segments of a new one.
type pairing struct {
	scene *Scene
	// taken has the IDs that have been handed on.
	taken map[int]bool
	// anchors are the segments whose text is unique. They tell how far their neighbours have scrolled.
	anchors []anchor
}

type anchor struct {
	*Segment
	// earlier is the segment with the same text in the previous scene.
	earlier  *Segment
	scrolled int
}

// pairUnique pairs the segments whose text is in each scene once. It leaves out a text that has changed rows alone,
// from a row that has gone to one that is new. Those are two cells of a table that happen to be equal.
func (p *pairing) pairUnique(previous *Scene, earlier map[string][]*Segment) {
	current := byText(p.scene.Segments)
	var matches []anchor
	for _, segment := range p.scene.Segments {
		before := filter(earlier[segment.Text], segment.isAlignedWith)
		now := filter(current[segment.Text], segment.isAlignedWith)
		if len(before) == 1 && len(now) == 1 {
			scrolled := segment.Row - before[0].Row
			matches = append(matches, anchor{Segment: segment, earlier: before[0], scrolled: scrolled})
		}
	}
	isNew := func(segment *Segment) bool { return len(earlier[segment.Text]) == 0 }
	hasGone := func(segment *Segment) bool { return len(current[segment.Text]) == 0 }
	for _, match := range matches {
		isInNewRow := slices.ContainsFunc(p.scene.inRow(match.Row), isNew)
		hasRowGone := slices.ContainsFunc(previous.inRow(match.earlier.Row), hasGone)
		isOtherCell := isInNewRow && hasRowGone && match.hasMovedAlone(matches)
		if !isOtherCell && !p.taken[match.earlier.ID] {
			p.pair(match.Segment, match.earlier)
			p.anchors = append(p.anchors, match)
		}
	}
}

// hasMovedAlone reports whether an anchor has moved, and none in another row has moved as far.
func (a anchor) hasMovedAlone(all []anchor) bool {
	return a.scrolled != 0 && !slices.ContainsFunc(all, func(other anchor) bool {
		return other.Row != a.Row && other.scrolled == a.scrolled
	})
}

// pairInRow pairs a segment with the candidate that was in its columns of a row.
func (p *pairing) pairInRow(segment *Segment, candidates []*Segment, row int) {
	if segment.ID != 0 {
		return
	}
	for _, candidate := range candidates {
		if candidate.Row == row && segment.isAlignedWith(candidate) && !p.taken[candidate.ID] {
			p.pair(segment, candidate)
			return
		}
	}
}

func (p *pairing) pairWithPiece(segment *Segment, previous *Scene, needsNewFill bool) {
	if segment.ID != 0 {
		return
	}
	for _, candidate := range previous.inRow(segment.Row - p.scrolledNear(segment)) {
		hasNewFill := fillOf(candidate.styles[0]) != fillOf(segment.styles[0])
		if p.taken[candidate.ID] || needsNewFill && !hasNewFill {
			continue
		}
		if segment.isPieceOf(candidate) || candidate.isPieceOf(segment) {
			p.pair(segment, candidate)
			return
		}
	}
}

// anchorBeside returns the nearest anchor in a segment's row of its pane.
func (p *pairing) anchorBeside(segment *Segment) (anchor, bool) {
	beside := filter(p.anchors, func(a anchor) bool {
		return a.Row == segment.Row && !p.scene.hasBorder(a.Row, min(a.End, segment.End), max(a.Start, segment.Start))
	})
	if len(beside) == 0 {
		return anchor{}, false
	}
	distance := func(a anchor) int { return abs(a.Start - segment.Start) }
	return slices.MinFunc(beside, func(a, b anchor) int { return cmp.Compare(distance(a), distance(b)) }), true
}

func (p *pairing) scrolledNear(segment *Segment) int {
	if len(p.anchors) == 0 {
		return 0
	}
	// A row is about as tall as this many columns are wide, to the eye that groups things into panes.
	const rowHeight = 20
	distance := func(a anchor) int { return rowHeight*abs(a.Row-segment.Row) + abs(a.Start-segment.Start) }
	return slices.MinFunc(p.anchors, func(a, b anchor) int { return cmp.Compare(distance(a), distance(b)) }).scrolled
}

func (p *pairing) pair(segment, earlier *Segment) {
	segment.ID = earlier.ID
	p.taken[earlier.ID] = true
}
