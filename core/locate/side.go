package locate

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
)

// side reports whether a rectangle is on one side of an anchor.
type side func(bounds, anchor screen.Region) bool

func isRightOf(bounds, anchor screen.Region) bool {
	return rowsBetween(bounds, anchor) < 0 && bounds.Col >= anchor.Col+anchor.Width
}

func isBelow(bounds, anchor screen.Region) bool { return bounds.Row >= anchor.Row+anchor.Height }

func opposite(isOnSide side) side {
	return func(bounds, anchor screen.Region) bool { return isOnSide(anchor, bounds) }
}

// rowsBetween is negative for two rectangles that share a row, and colsBetween for two that share a column.
func rowsBetween(a, b screen.Region) int { return max(a.Row-b.Row-b.Height, b.Row-a.Row-a.Height) }
func colsBetween(a, b screen.Region) int { return max(a.Col-b.Col-b.Width, b.Col-a.Col-a.Width) }

// distance counts the steps from one rectangle into the other.
func distance(a, b screen.Region) int {
	return max(0, rowsBetween(a, b)+1) + max(0, colsBetween(a, b)+1)
}

// keepBeside keeps the matches that are on each side that a locator names, with the nearest first.
func (s *search) keepBeside(matches []Match, l *Locator) ([]Match, error) {
	sides := []struct {
		anchor   *Locator
		isOnSide side
	}{
		{l.RightOf, isRightOf},
		{l.LeftOf, opposite(isRightOf)},
		{l.Below, isBelow},
		{l.Above, opposite(isBelow)},
	}
	for _, wanted := range sides {
		if wanted.anchor == nil {
			continue
		}
		anchors, err := s.findAnchors(wanted.anchor)
		if err != nil {
			return nil, err
		}
		matches = s.keepOnSide(matches, anchors, wanted.isOnSide)
	}
	return matches, nil
}

// findAnchors searches the whole frame, since what a match is beside may be outside its scope.
func (s *search) findAnchors(l *Locator) ([]Match, error) {
	if known, ok := s.anchors[l]; ok {
		return known, nil
	}
	anchors, err := s.find(l, nil)
	s.anchors[l] = anchors
	return anchors, err
}

func (s *search) keepOnSide(matches, anchors []Match, isOnSide side) []Match {
	var kept []Match
	nearest := map[place]int{}
	for _, match := range matches {
		bounds := match.Bounds(s.frame)
		var distances []int
		for _, anchor := range anchors {
			anchorBounds := anchor.Bounds(s.frame)
			if isOnSide(bounds, anchorBounds) {
				distances = append(distances, distance(bounds, anchorBounds))
			}
		}
		if len(distances) > 0 {
			kept = append(kept, match)
			nearest[match.place()] = slices.Min(distances)
		}
	}
	slices.SortStableFunc(kept, func(a, b Match) int { return nearest[a.place()] - nearest[b.place()] })
	return kept
}
