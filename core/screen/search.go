package screen

import (
	"math"
	"slices"
	"strings"
)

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
