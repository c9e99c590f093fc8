package screen

import (
	"slices"
	"strings"
)

// Mask names the parts of a screen that change by themselves, such as clocks and spinners.
type Mask struct {
	Patterns []*Pattern
	Regions  []Region
}

func (m Mask) inRegion(at Position) bool {
	return slices.ContainsFunc(m.Regions, func(region Region) bool { return region.Contains(at) })
}

// placeholder stands for one masked column of a region, or for a whole match of a pattern.
var placeholder = Cell{Text: "▒", Width: 1}

// Masked returns the viewport with the masked parts replaced. A match becomes one placeholder
// whatever its length, so that "9s" and "10s" give the same result. The next gap in its row makes up
// the difference, so that a border or a column after it stays in place.
func (f *Frame) Masked(mask Mask) (*Frame, error) {
	if len(mask.Patterns) == 0 && len(mask.Regions) == 0 {
		return f, nil
	}
	viewport := *f
	viewport.History = nil
	matches, err := viewport.matchesOf(mask.Patterns)
	if err != nil {
		return nil, err
	}
	masked := viewport.rewrite(func(builder *RowBuilder, at Position, cell Cell) {
		match := matches.advanceTo(at)
		switch {
		case mask.inRegion(at):
			builder.fill(placeholder, builder.width()+cell.Width)
		case match != nil && at == match.Position:
			builder.Add(placeholder)
		case match != nil:
			// The placeholder also stands for the rest of the match.
		case cell.Text == " " && f.isGap(at):
			builder.fill(cell, at.Col+1)
		default:
			builder.Add(cell)
		}
	})
	return masked, nil
}

// isGap reports whether the space at a position is padding and not the space between two words. It is padding if
// another space, a border or the end of the row follows it.
func (f *Frame) isGap(at Position) bool {
	const spaceAndBorders = " |│┃║"
	spaceAndNext := f.Rows[at.Row].Slice(at.Col, at.Col+2)
	return strings.Trim(spaceAndNext, spaceAndBorders) == ""
}

// matchQueue holds matches in reading order, for a caller that walks the frame in that order.
type matchQueue struct{ remaining []Match }

func (f *Frame) matchesOf(patterns []*Pattern) (*matchQueue, error) {
	var matches []Match
	for _, pattern := range patterns {
		found, err := f.FindAll(pattern)
		if err != nil {
			return nil, err
		}
		matches = MergeMatches(matches, found)
	}
	return &matchQueue{remaining: matches}, nil
}

// advanceTo drops the matches that end before a cell, and returns the one that covers it, or nil.
func (q *matchQueue) advanceTo(at Position) *Match {
	for len(q.remaining) > 0 && !at.Before(q.remaining[0].End) {
		q.remaining = q.remaining[1:]
	}
	if len(q.remaining) > 0 && q.remaining[0].Covers(at) {
		return &q.remaining[0]
	}
	return nil
}

// WithoutDim returns the frame with dim text blanked. Prompts draw their suggestions dim, and as
// plain text those look like typed input.
func (f *Frame) WithoutDim() *Frame {
	return f.rewrite(func(builder *RowBuilder, at Position, cell Cell) {
		if cell.Style.Has(Dim) {
			builder.fill(blankCell, at.Col+cell.Width)
		} else {
			builder.Add(cell)
		}
	})
}
