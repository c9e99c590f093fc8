package locate

import (
	"cmp"
	"slices"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Find returns the locator's matches in a frame and its history. They are in reading order, unless the locator
// asks for those on one side of something.
func (l Locator) Find(frame *screen.Frame) ([]Match, error) { return newSearch(frame).find(&l, nil) }

// search looks locators up in one frame, and keeps what their parts have in common.
type search struct {
	frame  *screen.Frame
	detect func(*screen.Frame) []element.Element
	// detected has the frame's elements, once they are needed.
	detected []Match
	// anchors has the matches of the locators that others are beside.
	anchors map[*Locator][]Match
}

func newSearch(frame *screen.Frame) *search {
	return &search{frame: frame, detect: element.Detect, anchors: map[*Locator][]Match{}}
}

// scope has the places inside which to search. nil stands for the whole frame.
type scope []Match

func (s *search) find(l *Locator, within scope) ([]Match, error) {
	if err := s.frame.CheckRegion(l.Region); err != nil {
		return nil, err
	}
	if l.Within != nil {
		parents, err := s.find(l.Within, within)
		if err != nil || len(parents) == 0 {
			return nil, err
		}
		within = parents
	}
	matches, err := s.candidates(l, within)
	if err != nil {
		return nil, err
	}
	matches, err = keep(matches, func(match Match) (bool, error) { return s.meetsConditions(l, match) })
	if err != nil {
		return nil, err
	}
	matches, err = s.keepShared(matches, l.And, within)
	if err != nil {
		return nil, err
	}
	matches, err = s.keepBeside(matches, l)
	return pick(matches, l.Nth), err
}

// candidates returns the matches that a locator's conditions then narrow down.
func (s *search) candidates(l *Locator, within scope) ([]Match, error) {
	matches, err := s.fromSource(l, within)
	if err != nil || l.Or == nil {
		return matches, err
	}
	others, err := s.find(l.Or, within)
	return union(matches, others), err
}

func (s *search) fromSource(l *Locator, within scope) ([]Match, error) {
	switch {
	case l.Pattern != nil:
		return s.findText(l.Pattern, l.Region, within)
	case l.Element != nil:
		return s.findElements(l.Element, within)
	case l.Of != nil:
		return s.find(l.Of, within)
	}
	isWanted := func(at screen.Position) bool {
		inScope := within == nil || slices.ContainsFunc(within, func(parent Match) bool { return parent.Covers(at) })
		return inScope && (l.Region == nil || l.Region.Contains(at))
	}
	return asMatches(s.frame.Stretches(l.Style, isWanted)), nil
}

func (s *search) meetsConditions(l *Locator, match Match) (bool, error) {
	if !s.frame.HasStyle(match.Match, l.Style) || !s.frame.IsInside(match.Match, l.Region) {
		return false, nil
	}
	if l.Exact && !isWholePhrase(s.frame, match) {
		return false, nil
	}
	contents := []struct {
		text   *screen.Pattern
		child  *Locator
		wanted bool
	}{
		{text: l.HasText, wanted: true},
		{text: l.HasNotText, wanted: false},
		{child: l.Has, wanted: true},
		{child: l.HasNot, wanted: false},
	}
	for _, content := range contents {
		if content.text == nil && content.child == nil {
			continue
		}
		has, err := s.hasInside(match, content.text, content.child)
		if err != nil || has != content.wanted {
			return false, err
		}
	}
	return true, nil
}

// hasInside looks in a match for whichever of a text and a locator is given.
func (s *search) hasInside(match Match, text *screen.Pattern, child *Locator) (bool, error) {
	if text != nil {
		return showsText(s.frame, match, text)
	}
	children, err := s.find(child, scope{match})
	return len(children) > 0, err
}

// keepShared keeps the matches that are at the same place as one of another locator, if there is such a locator.
func (s *search) keepShared(matches []Match, other *Locator, within scope) ([]Match, error) {
	if other == nil {
		return matches, nil
	}
	others, err := s.find(other, within)
	isApart := func(match Match) bool {
		isAtSamePlace := func(each Match) bool { return each.contains(match) || match.contains(each) }
		return !slices.ContainsFunc(others, isAtSamePlace)
	}
	return slices.DeleteFunc(matches, isApart), err
}

func keep(matches []Match, test func(Match) (bool, error)) ([]Match, error) {
	var kept []Match
	for _, match := range matches {
		passes, err := test(match)
		if err != nil {
			return nil, err
		}
		if passes {
			kept = append(kept, match)
		}
	}
	return kept, nil
}

// union returns the matches of two lists in reading order, and each place only once.
func union(some, others []Match) []Match {
	var all []Match
	isListed := map[place]bool{}
	for _, match := range slices.Concat(some, others) {
		if !isListed[match.place()] {
			isListed[match.place()] = true
			all = append(all, match)
		}
	}
	slices.SortStableFunc(all, func(a, b Match) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	return all
}

func pick(matches []Match, nth *int) []Match {
	if nth == nil {
		return matches
	}
	index := *nth
	if index < 0 {
		index += len(matches)
	}
	if index < 0 || index >= len(matches) {
		return nil
	}
	return matches[index : index+1]
}
