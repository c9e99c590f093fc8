package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// longestLead bounds how far left of its text a segment's pointer may be.
	longestLead = 24
	// widestPunctuation bounds the gap between two words of a phrase. More symbols are a gauge or a row of dots.
	widestPunctuation = 6
)

// Segment is a stretch of words in one row, with single spaces between them and one background.
type Segment struct {
	// ID is the same in each scene that shows the segment, wherever it has scrolled to.
	ID  int
	Row int
	// Start and End enclose the text, from its first letter to its last.
	Start, End int
	Text       string

	// from and to also enclose the symbols that belong to the text. Those before it are its lead.
	from, to int
	// joinsPrevious says that a reader takes this segment and the one before it for one phrase, as in "Save & quit".
	joinsPrevious bool
	// isRepeated says that another segment of the scene has the same text, as the cells of a table's column may.
	isRepeated bool
	styles     []screen.Style
	features   []feature
}

// CompareByPlace orders the segments of one scene as they are read.
func CompareByPlace(a, b *Segment) int { return cmp.Or(a.Row-b.Row, a.Start-b.Start) }

// overlaps reports whether two segments have a column in common.
func (g *Segment) overlaps(other *Segment) bool { return g.Start < other.End && other.Start < g.End }

func (g *Segment) has(wanted feature) bool { return slices.Contains(g.features, wanted) }

// LooksLike reports whether two versions of a segment have the same features.
func (g *Segment) LooksLike(other *Segment) bool { return slices.Equal(g.features, other.features) }

func (s *Scene) segmentsOf(row int) []*Segment {
	var segments []*Segment
	var last *Segment
	for col, here := range s.cells[row] {
		if here.kind != letter {
			continue
		}
		if last == nil || !s.continuesAt(last, col) {
			last = &Segment{Row: row, Start: col}
			segments = append(segments, last)
		}
		last.End = col + 1
	}
	s.shareSymbols(segments)
	for _, segment := range segments {
		segment.Text = s.text(row, segment.Start, segment.End)
		segment.styles = s.stylesOf(segment)
		segment.features = s.featuresOf(segment)
	}
	return segments
}

// continuesAt reports whether the letter at col belongs to a segment that ends before it.
func (s *Scene) continuesAt(segment *Segment, col int) bool {
	if !s.isOnePhrase(segment.Row, segment.End, col) {
		return false
	}
	switch strings.Count(s.text(segment.Row, segment.End, col), " ") {
	case 0:
		return true
	case 1:
		return s.at(segment.Row, segment.End-1).fill() == s.at(segment.Row, col).fill()
	default:
		return false
	}
}

// isOnePhrase reports whether the gap [from, to) between two letters leaves them in one phrase.
func (s *Scene) isOnePhrase(row, from, to int) bool {
	if to-from > widestPunctuation || s.hasBorder(row, from, to) {
		return false
	}
	gap := s.text(row, from, to)
	return !slices.ContainsFunc([]string{"  ", "] [", "> <", "][", "><"}, func(divider string) bool {
		return strings.Contains(gap, divider)
	})
}

func (s *Scene) hasBorder(row, from, to int) bool {
	for col := from; col < to; col++ {
		if s.at(row, col).kind == border {
			return true
		}
	}
	return false
}

// shareSymbols gives each symbol of a row to one of its segments.
func (s *Scene) shareSymbols(segments []*Segment) {
	taken := 0
	for index, segment := range segments {
		next := s.Cols + longestLead
		if index+1 < len(segments) {
			next = segments[index+1].Start
			segments[index+1].joinsPrevious = s.isOnePhrase(segment.Row, segment.End, next)
		}
		segment.from = max(taken, segment.Start-longestLead)
		segment.to = s.trailEnd(segment, next)
		taken = segment.to
	}
}

// trailEnd returns where the symbols after a segment end.
func (s *Scene) trailEnd(segment *Segment, next int) int {
	const widestGap = 3
	end := segment.End
	for col := end; col < next && col-end <= widestGap; col++ {
		kind := s.at(segment.Row, col).kind
		if kind == blank {
			continue
		}
		if kind == border || !s.continuesTrail(segment.Row, end, col, next) {
			break
		}
		end = col + 1
	}
	return end
}

// continuesTrail reports whether the symbol at col belongs to the text before end rather than to that at next. It
// goes to the nearer one, and if both are as near, to the later one unless it closes something.
func (s *Scene) continuesTrail(row, end, col, next int) bool {
	here := s.at(row, col)
	before, after := col-end, next-col-1
	isOpener := here.isOneOf("[(") || here.isOneOf("<") && before > 1
	switch {
	case isOpener && next < s.Cols:
		return false
	case before == 0 && after > 0:
		return true
	case here.isOneOf("])>}<◀◄←«‹"):
		return before <= after
	default:
		return before < after && s.isLastSymbol(row, col, next)
	}
}

// isLastSymbol reports whether more blanks follow a symbol than the lead of the next segment would have.
func (s *Scene) isLastSymbol(row, col, next int) bool {
	for col < next && s.at(row, col).kind == symbol {
		col++
	}
	return s.text(row, col, min(col+2, next)) == "  "
}

func (s *Scene) stylesOf(segment *Segment) []screen.Style {
	var styles []screen.Style
	for _, here := range s.cells[segment.Row][segment.Start:segment.End] {
		if here.kind == letter && !slices.Contains(styles, here.style) {
			styles = append(styles, here.style)
		}
	}
	return styles
}

// lead returns the symbols before a segment's text, without borders and outer spaces.
func (s *Scene) lead(segment *Segment) string {
	return strings.TrimSpace(s.text(segment.Row, segment.from, segment.Start))
}

// trail returns the symbols after a segment's text.
func (s *Scene) trail(segment *Segment) string {
	return strings.TrimSpace(s.text(segment.Row, segment.End, segment.to))
}

// phraseOf returns the segments that form one phrase with a segment.
func (s *Scene) phraseOf(segment *Segment) []*Segment {
	return s.extend(segment, func(_, right *Segment) bool { return right.joinsPrevious })
}

// extend returns a segment with its neighbours on both sides, for as long as each pair belongs together.
func (s *Scene) extend(segment *Segment, together func(left, right *Segment) bool) []*Segment {
	row := s.inRow(segment.Row)
	first := slices.Index(row, segment)
	last := first
	for first > 0 && together(row[first-1], row[first]) {
		first--
	}
	for last+1 < len(row) && together(row[last], row[last+1]) {
		last++
	}
	return row[first : last+1]
}
