package screen

import "iter"

// Match is one place where a text, a pattern or a locator was found. Its row and col are those of its first cell.
type Match struct {
	// Text is the text that matched.
	Text string `json:"text"`
	Position
	// End is the position just after the match.
	End Position `json:"end"`
	// Groups holds the pattern's capture groups from the first on, with null for a group that took no part.
	Groups []*string `json:"groups"`
	// Clip is the rectangle that a match of several rows keeps to, as in a dialog. It is nil if the rows are whole.
	Clip *Region `json:"-"`
}

// Covers reports whether a cell is part of the match.
func (m Match) Covers(at Position) bool {
	isBetween := !at.Before(m.Position) && at.Before(m.End)
	return isBetween && (m.Clip == nil || m.Clip.Contains(at))
}

// Centre returns where a click is safest: the middle of a rectangle or of a match on one row, and else the first cell.
func (m Match) Centre() Position {
	isRectangle := m.Clip != nil && m.Col == m.Clip.Col && m.End.Col == m.Clip.Col+m.Clip.Width
	if m.End.Row != m.Row && !isRectangle {
		return m.Position
	}
	width := m.End.Col - m.Col
	return Position{Row: (m.Row + m.End.Row) / 2, Col: m.Col + max(0, width-1)/2}
}

// MergeMatches returns all of kept, and each of the extra matches that overlaps none of them. The two lists and the
// result are in reading order.
func MergeMatches(kept, extra []Match) []Match {
	var merged []Match
	for _, match := range extra {
		for len(kept) > 0 && kept[0].precedes(match) {
			merged = append(merged, kept[0])
			kept = kept[1:]
		}
		if len(kept) == 0 || match.precedes(kept[0]) {
			merged = append(merged, match)
		}
	}
	return append(merged, kept...)
}

// precedes reports whether m starts before other, and ends no later than where other starts.
func (m Match) precedes(other Match) bool { return m.Before(other.Position) && !other.Before(m.End) }

// cellsOf yields the written cells of a match.
func (f *Frame) cellsOf(match Match) iter.Seq2[Position, Cell] {
	return func(yield func(Position, Cell) bool) {
		for index := match.Row; index <= match.End.Row; index++ {
			for col, cell := range f.Row(index).Cells() {
				at := Position{Row: index, Col: col}
				if !match.Covers(at) {
					continue
				}
				if !yield(at, cell) {
					return
				}
			}
		}
	}
}

// IsInside reports whether all of a match lies in a region. A nil region is the whole screen.
func (f *Frame) IsInside(match Match, region *Region) bool {
	if region == nil {
		return true
	}
	for at := range f.cellsOf(match) {
		if !region.Contains(at) {
			return false
		}
	}
	return region.Contains(match.Position)
}
