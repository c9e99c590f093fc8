package screen

import (
	"fmt"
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

// Stretches returns each stretch of a row that has the style and whose cells are all wanted, without the spaces at
// its ends.
func (f *Frame) Stretches(style StyleFilter, isWanted func(Position) bool) []Match {
	var matches []Match
	for index := -len(f.History); index < len(f.Rows); index++ {
		inStretch := false
		for col, cell := range f.Row(index).Cells() {
			at := Position{Row: index, Col: col}
			end := Position{Row: index, Col: col + cell.Width}
			switch {
			case !style.Accepts(cell.Style) || !isWanted(at):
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

// StylesOf returns the different styles of a match. Spaces do not count unless it has nothing else:
// programs often leave those between words unstyled.
func (f *Frame) StylesOf(match Match) []Style {
	onlySpaces := strings.TrimSpace(match.Text) == ""
	var styles []Style
	for _, cell := range f.cellsOf(match) {
		isRelevant := onlySpaces || cell.Text != " "
		if isRelevant && !slices.Contains(styles, cell.Style) {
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
