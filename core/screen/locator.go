package screen

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// StyleFilter is a condition on a style. What it leaves out may be anything.
type StyleFilter struct {
	FG, BG *Color
	// With are the attributes that must be there, and Without those that must not.
	With, Without Attrs
	Link          *string
}

// Accepts reports whether a style meets the filter.
func (f StyleFilter) Accepts(style Style) bool {
	attrs := style.Attrs
	if style.Has(Underline) {
		attrs |= Underline // A filter does not tell the underline styles apart.
	}
	if attrs&f.With != f.With || attrs&f.Without != 0 {
		return false
	}
	return allows(f.FG, style.FG) && allows(f.BG, style.BG) && allows(f.Link, style.Link)
}

// allows reports whether a value is the wanted one. A nil wanted value allows any.
func allows[T comparable](wanted *T, value T) bool { return wanted == nil || *wanted == value }

func (f StyleFilter) String() string {
	var words []string
	for bit, name := range append(slices.Clone(attrNames), "underlined") {
		if f.With&(1<<bit) != 0 {
			words = append(words, name)
		} else if f.Without&(1<<bit) != 0 {
			words = append(words, "not "+name)
		}
	}
	if f.FG != nil {
		words = append(words, "fg="+f.FG.String())
	}
	if f.BG != nil {
		words = append(words, "bg="+f.BG.String())
	}
	if f.Link != nil {
		words = append(words, fmt.Sprintf("link=%q", *f.Link))
	}
	return strings.Join(words, " ")
}

// Finder finds things on a screen.
type Finder interface {
	fmt.Stringer
	Find(*Frame) ([]Match, error)
}

// Locator describes places on a screen. It is looked up anew in each frame.
type Locator struct {
	// Pattern may be nil. Each stretch of a row that meets the style and the region is then a match.
	Pattern *Pattern
	// Of, instead of a pattern, is a locator whose matches this one narrows.
	Of *Locator
	// Finder, instead of either, gives the matches in a way of its own.
	Finder Finder
	Style  StyleFilter
	Region *Region
	// Nth picks one of the matches, counting back from the end if it is negative.
	Nth *int
}

func (l Locator) String() string {
	text := "text"
	switch {
	case l.Pattern != nil:
		text = l.Pattern.String()
	case l.Of != nil:
		text = l.Of.String()
	case l.Finder != nil:
		text = l.Finder.String()
	}
	if style := l.Style.String(); style != "" {
		text += " (" + style + ")"
	}
	if l.Region != nil {
		text += " in " + l.Region.String()
	}
	if l.Nth != nil {
		text += fmt.Sprintf(" [nth %d]", *l.Nth)
	}
	return text
}

// Locate returns a locator's matches in reading order.
func (f *Frame) Locate(l Locator) ([]Match, error) {
	if err := f.CheckRegion(l.Region); err != nil {
		return nil, err
	}
	matches, err := f.candidates(l)
	if err != nil {
		return nil, err
	}
	matches = slices.DeleteFunc(matches, func(match Match) bool {
		return !f.HasStyle(match, l.Style) || !f.isInside(match, l.Region)
	})
	if l.Nth == nil {
		return matches, nil
	}
	index := *l.Nth
	if index < 0 {
		index += len(matches)
	}
	if index < 0 || index >= len(matches) {
		return nil, nil
	}
	return matches[index : index+1], nil
}

// candidates returns the matches that a locator's style, region and Nth then narrow down.
func (f *Frame) candidates(l Locator) ([]Match, error) {
	switch {
	case l.Pattern != nil:
		return f.FindAll(l.Pattern)
	case l.Of != nil:
		return f.Locate(*l.Of)
	case l.Finder != nil:
		return l.Finder.Find(f)
	}
	return f.stretches(l.Style, l.Region), nil
}

// stretches returns each stretch of a row that has the style and lies in the region, without the spaces at its ends.
func (f *Frame) stretches(style StyleFilter, region *Region) []Match {
	accepts := func(at Position, cell Cell) bool {
		return style.Accepts(cell.Style) && (region == nil || region.Contains(at))
	}
	var matches []Match
	for index, row := range f.Rows {
		inStretch := false
		for col, cell := range row.Cells() {
			at := Position{Row: index, Col: col}
			end := Position{Row: index, Col: col + cell.Width}
			switch {
			case !accepts(at, cell):
				inStretch = false
			case cell.Text == " ":
				// A space becomes part of a stretch only when more text follows it.
			case inStretch:
				matches[len(matches)-1].End = end
			default:
				matches = append(matches, Match{Position: at, End: end, Groups: []*string{}})
				inStretch = true
			}
		}
	}
	for index, match := range matches {
		matches[index].Text = f.Between(match.Position, match.End)
	}
	return matches
}

// cellsOf yields the written cells of a match.
func (f *Frame) cellsOf(match Match) iter.Seq2[Position, Cell] {
	return func(yield func(Position, Cell) bool) {
		for index := match.Row; index <= match.End.Row; index++ {
			for col, cell := range f.Row(index).Cells() {
				at := Position{Row: index, Col: col}
				if !match.covers(at) {
					continue
				}
				if !yield(at, cell) {
					return
				}
			}
		}
	}
}

// StylesOf returns the different styles of a match. Spaces do not count unless it has nothing else:
// programs often leave those between words unstyled.
func (f *Frame) StylesOf(match Match) []Style {
	onlySpaces := strings.TrimSpace(match.Text) == ""
	var styles []Style
	for _, cell := range f.cellsOf(match) {
		counts := onlySpaces || cell.Text != " "
		if counts && !slices.Contains(styles, cell.Style) {
			styles = append(styles, cell.Style)
		}
	}
	if styles == nil {
		return []Style{{}} // Cells that were never written have the plain style.
	}
	return styles
}

// HasStyle reports whether all of a match meets a filter.
func (f *Frame) HasStyle(match Match, filter StyleFilter) bool {
	if filter == (StyleFilter{}) {
		return true
	}
	for _, style := range f.StylesOf(match) {
		if !filter.Accepts(style) {
			return false
		}
	}
	return true
}

func (f *Frame) isInside(match Match, region *Region) bool {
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

// Centre returns the middle of the match's first row, where a click is safest.
func (m Match) Centre() Position {
	if m.End.Row != m.Row {
		return m.Position
	}
	width := m.End.Col - m.Col
	return Position{Row: m.Row, Col: m.Col + max(0, width-1)/2}
}

// DescribeMatches lists matches with their places and styles, for a failure's message. It takes
// their text from this frame, which may be a redacted copy of theirs.
func (f *Frame) DescribeMatches(matches []Match) string {
	const maxListed = 10
	var text strings.Builder
	for _, match := range matches[:min(len(matches), maxListed)] {
		var styles []string
		for _, style := range f.StylesOf(match) {
			styles = append(styles, style.String())
		}
		matched := f.Between(match.Position, match.End)
		fmt.Fprintf(&text, "\n  row %d, col %d: %q (%s)", match.Row, match.Col, matched, strings.Join(styles, "; "))
	}
	if len(matches) > maxListed {
		fmt.Fprintf(&text, "\n  and %d more", len(matches)-maxListed)
	}
	return text.String()
}
