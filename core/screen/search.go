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
}

// reading is one way to turn rows into text.
type reading int

const (
	// joined has soft-wrapped rows as one line, and no trailing spaces.
	joined reading = iota
	// padded keeps the blanks at the end of a line, on the cursor's row up to the cursor, so that a
	// prompt such as "$ " is found.
	padded
	// toCursor keeps only the blanks before the cursor, for a prompt after other lines.
	toCursor
	// rowByRow ends a line at every row. Full-screen programs wrap between unrelated rows.
	rowByRow
)

// Find returns the first match of a pattern in the history and the viewport, or nil.
func (f *Frame) Find(pattern *Pattern) (*Match, error) {
	for _, how := range f.readings(pattern) {
		matches, err := f.search(pattern, how, 1)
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
	for _, how := range f.readings(pattern) {
		matches, err := f.search(pattern, how, math.MaxInt)
		if err != nil {
			return nil, err
		}
		all = mergeMatches(all, matches)
	}
	return all, nil
}

// mergeMatches adds to kept those of more that overlap none of it. Both are in reading order.
func mergeMatches(kept, more []Match) []Match {
	var merged []Match
	for _, match := range more {
		for len(kept) > 0 && kept[0].Before(match.Position) && !match.Before(kept[0].End) {
			merged, kept = append(merged, kept[0]), kept[1:]
		}
		if len(kept) == 0 || kept[0].Position != match.Position && !kept[0].Before(match.End) {
			merged = append(merged, match)
		}
	}
	return append(merged, kept...)
}

func (f *Frame) readings(pattern *Pattern) []reading {
	readings := []reading{joined}
	mayEndInSpace := !pattern.literal || strings.HasSuffix(pattern.source, " ")
	maySpanLines := !pattern.literal || strings.Contains(pattern.source, "\n")
	if mayEndInSpace {
		readings = append(readings, padded)
	}
	if mayEndInSpace && maySpanLines && strings.HasSuffix(f.BeforeCursor(), " ") {
		readings = append(readings, toCursor)
	}
	wrapped := func(row *Row) bool { return row.Wrapped }
	if maySpanLines && (slices.ContainsFunc(f.Rows, wrapped) || slices.ContainsFunc(f.History, wrapped)) {
		readings = append(readings, rowByRow)
	}
	return readings
}

func (f *Frame) search(pattern *Pattern, how reading, limit int) ([]Match, error) {
	text, rowStarts := f.read(how)
	find := pattern.find
	if how == padded || how == toCursor {
		find = pattern.findEndingInSpace
	}
	found, err := find(text, limit)
	if err != nil {
		return nil, err
	}
	// locate takes the row of the byte at within, so that a match can end at the end of a wrapped row.
	locate := func(offset, within int) Position {
		after, _ := slices.BinarySearch(rowStarts, within+1)
		index := after - 1 - len(f.History)
		return Position{index, f.Row(index).column(offset - rowStarts[after-1])}
	}
	matches := make([]Match, len(found))
	for index, offsets := range found {
		start, end := offsets[0], offsets[1]
		groups := make([]*string, len(offsets)/2-1)
		for group := range groups {
			if from, to := offsets[2*group+2], offsets[2*group+3]; from >= 0 {
				groups[group] = new(text[from:to])
			}
		}
		matches[index] = Match{text[start:end], locate(start, start), locate(end, max(start, end-1)), groups}
	}
	return matches, nil
}

// read returns the frame as text, and the offset at which each row starts in it.
func (f *Frame) read(how reading) (string, []int) {
	var text strings.Builder
	starts := make([]int, 0, len(f.History)+len(f.Rows))
	for index := -len(f.History); index < len(f.Rows); index++ {
		starts = append(starts, text.Len())
		row := f.Row(index)
		if row.Wrapped && how != rowByRow {
			text.WriteString(row.text)
			continue
		}
		trimmed := row.Text()
		text.WriteString(trimmed)
		if how == padded || how == toCursor {
			if used := row.column(len(trimmed)); index == f.Cursor.Row && f.Cursor.Col > used {
				text.WriteString(strings.Repeat(" ", f.Cursor.Col-used))
			} else if how == padded {
				text.WriteString(strings.Repeat(" ", max(0, f.Cols-used)))
			}
		}
		if index < len(f.Rows)-1 {
			text.WriteByte('\n')
		}
	}
	return text.String(), starts
}
