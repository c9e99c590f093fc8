package testrun

import (
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/viewer"
)

// maxMarkedMatches bounds the matches that a step keeps.
const maxMarkedMatches = 200

// Evidence is the screen that a call has judged, and what the call looked for on it. The program may have drawn again
// by the time the call ends, so a trace shows this screen.
type Evidence struct {
	// Frame is nil if the call has judged none.
	Frame *screen.Frame
	// Match or Locator, if one is set, gives the cells to mark.
	Match   *screen.Match
	Locator *locate.Locator
	// Aimed says that the call has then sent input to the match, so that Frame is its screen from before.
	Aimed bool

	comparison *viewer.Comparison
}

// SetComparison adds the snapshot from which the screen differs.
func (e *Evidence) SetComparison(comparison *viewer.Comparison) { e.comparison = comparison }

func (s *step) setEvidence(evidence Evidence) {
	judged := &s.after
	if evidence.Aimed {
		judged = &s.before
	}
	if evidence.Frame != nil {
		*judged = evidence.Frame
	}
	if *judged != nil {
		s.matches = evidence.regions(*judged)
		s.aimed = evidence.Aimed
	}
}

func (e Evidence) regions(frame *screen.Frame) []screen.Region {
	if e.Match != nil {
		return regionsOf(*e.Match, frame.Cols)
	}
	if e.Locator == nil {
		return nil
	}
	matches, _ := e.Locator.Find(frame) // A locator that fails has made the call fail, and marks nothing.
	var regions []screen.Region
	for _, match := range matches[:min(len(matches), maxMarkedMatches)] {
		if match.Element != nil {
			regions = append(regions, match.Bounds(frame))
		} else {
			regions = append(regions, regionsOf(match.Match, frame.Cols)...)
		}
	}
	return regions
}

// regionsOf returns a region for each row of the viewport that a text runs through.
func regionsOf(match screen.Match, cols int) []screen.Region {
	var regions []screen.Region
	for row := max(match.Row, 0); row <= match.End.Row; row++ {
		start, end := 0, cols
		if match.Clip != nil {
			start, end = match.Clip.Col, match.Clip.Col+match.Clip.Width
		}
		if row == match.Row {
			start = match.Col
		}
		if row == match.End.Row {
			end = min(match.End.Col, cols)
		}
		if end > start {
			regions = append(regions, screen.Region{Row: row, Col: start, Width: end - start, Height: 1})
		}
	}
	return regions
}
