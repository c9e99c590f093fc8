package screen

import (
	"math"
	"slices"
	"strings"
)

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

// layout is one way to turn a frame's rows into a text that can be searched.
type layout int

const (
	// joined has soft-wrapped rows as one line, and no trailing spaces.
	joined layout = iota
	// padded keeps the blanks at the end of a line, on the cursor's row up to the cursor, so that a
	// prompt such as "$ " is found.
	padded
	// toCursor keeps only the blanks before the cursor, so that a prompt is found together with the lines above it.
	toCursor
	// rowByRow ends a line at every row, because full-screen programs wrap between unrelated rows.
	rowByRow
	// asWritten is rowByRow with the spaces that the program wrote at the end of each row.
	asWritten
)

func (l layout) keepsBlanks() bool { return l == padded || l == toCursor }

func (l layout) joinsRows() bool { return l != rowByRow && l != asWritten }

// Find returns the first match of a pattern in the history and the viewport, or nil.
func (f *Frame) Find(pattern *Pattern) (*Match, error) {
	for _, layout := range f.layoutsFor(pattern) {
		matches, err := f.search(pattern, layout, 1)
		if err != nil {
			return nil, err
		}
		if len(matches) > 0 {
			return &matches[0], nil
		}
	}
	return nil, nil
}

// FindAll returns the matches of a pattern that do not overlap, in reading order.
func (f *Frame) FindAll(pattern *Pattern) ([]Match, error) {
	var all []Match
	for _, layout := range f.layoutsFor(pattern) {
		matches, err := f.search(pattern, layout, math.MaxInt)
		if err != nil {
			return nil, err
		}
		all = MergeMatches(all, matches)
	}
	return all, nil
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

// layoutsFor returns the layouts in which a pattern could find something that the earlier ones do not show.
func (f *Frame) layoutsFor(pattern *Pattern) []layout {
	layouts := []layout{joined}
	mayEndInSpace := !pattern.literal || strings.HasSuffix(pattern.source, " ")
	maySpanLines := !pattern.literal || strings.Contains(pattern.source, "\n")
	if mayEndInSpace {
		layouts = append(layouts, padded)
	}
	if mayEndInSpace && maySpanLines && strings.HasSuffix(f.BeforeCursor(), " ") {
		layouts = append(layouts, toCursor)
	}
	if maySpanLines && f.hasWrappedRow() {
		layouts = append(layouts, rowByRow)
	}
	if pattern.hasSpaceAtLineEnd() {
		layouts = append(layouts, asWritten)
	}
	return layouts
}

func (f *Frame) hasWrappedRow() bool {
	isWrapped := func(row *Row) bool { return row.Wrapped }
	return slices.ContainsFunc(f.Rows, isWrapped) || slices.ContainsFunc(f.History, isWrapped)
}

// search returns up to limit matches in one layout of the frame.
func (f *Frame) search(pattern *Pattern, layout layout, limit int) ([]Match, error) {
	text, rowStarts := f.layOut(layout)
	find := pattern.find
	if layout.keepsBlanks() {
		find = pattern.findEndingInSpace
	}
	found, err := find(text, limit)
	if err != nil {
		return nil, err
	}
	// positionOf returns the position of an offset in the text, counted on the row that holds the byte at rowByte.
	positionOf := func(offset, rowByte int) Position {
		after, _ := slices.BinarySearch(rowStarts, rowByte+1)
		row := after - 1 - len(f.History)
		return Position{Row: row, Col: f.Row(row).column(offset - rowStarts[after-1])}
	}
	matches := make([]Match, len(found))
	for index, offsets := range found {
		start, end := offsets[0], offsets[1]
		// The end is on the row of the last byte, so a match that fills a wrapped row does not reach the next.
		lastByte := max(start, end-1)
		matches[index] = Match{
			Text:     text[start:end],
			Position: positionOf(start, start),
			End:      positionOf(end, lastByte),
			Groups:   groupTexts(text, offsets[2:]),
		}
	}
	return matches, nil
}

// Occurrence is one place where a pattern was found in a text.
type Occurrence struct {
	// Start and End are offsets in bytes.
	Start, End int
	Groups     []*string
}

// Occurrences returns the matches of the pattern in a text that do not overlap.
func (p *Pattern) Occurrences(text string) ([]Occurrence, error) {
	found, err := p.find(text, math.MaxInt)
	occurrences := make([]Occurrence, len(found))
	for index, offsets := range found {
		occurrences[index] = Occurrence{Start: offsets[0], End: offsets[1], Groups: groupTexts(text, offsets[2:])}
	}
	return occurrences, err
}

// groupTexts returns the text between each pair of offsets, or nil for a group that took no part in the match.
func groupTexts(text string, offsets []int) []*string {
	groups := make([]*string, len(offsets)/2)
	for index := range groups {
		start, end := offsets[2*index], offsets[2*index+1]
		if start >= 0 {
			groups[index] = new(text[start:end])
		}
	}
	return groups
}

// layOut returns the frame as text, and the offset at which each row starts in it.
func (f *Frame) layOut(layout layout) (string, []int) {
	var text strings.Builder
	starts := make([]int, 0, len(f.History)+len(f.Rows))
	for index := -len(f.History); index < len(f.Rows); index++ {
		starts = append(starts, text.Len())
		row := f.Row(index)
		if row.Wrapped && layout.joinsRows() {
			text.WriteString(row.text)
			continue
		}
		trimmed := row.Text()
		text.WriteString(trimmed)
		if layout.keepsBlanks() || layout == asWritten {
			blanks := f.trailingBlanks(layout, index, row.column(len(trimmed)))
			text.WriteString(strings.Repeat(" ", blanks))
		}
		if index < len(f.Rows)-1 {
			text.WriteByte('\n')
		}
	}
	return text.String(), starts
}

// trailingBlanks returns how many blanks a layout keeps on a row whose text ends at the column textEnd.
func (f *Frame) trailingBlanks(layout layout, row, textEnd int) int {
	switch {
	case layout == asWritten:
		return int(f.Row(row).TrailingSpaces)
	case row == f.Cursor.Row && f.Cursor.Col > textEnd:
		return f.Cursor.Col - textEnd
	case layout == padded:
		return max(0, f.Cols-textEnd)
	}
	return 0
}
