package element

import (
	"regexp"
	"slices"
	"unicode"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	minTabWidth = 2
	maxTabWidth = 24
	maxTabGap   = 6
	// tabDividers stand between the labels of some rows of tabs.
	tabDividers = "|│┃•·/-"
	// underlineChars make up the rule under a row of tabs.
	underlineChars = layout.Horizontals + "╸╺"
)

// findUnderlinedTabs finds a line of short labels over a rule, which has another style under one of them.
func (d *detector) findUnderlinedTabs(l *layout.Line) {
	rule := d.Below(l)
	if !d.Interactive || !d.consistsOf(rule, underlineChars) {
		return
	}
	labels, _ := d.tabLabels(l)
	only := l.TextRect()
	if labels == nil && d.isTabLabel(only) && d.At(rule.Row, only.Right()).In("╺") {
		labels = []layout.Rect{only}
	}
	underlines := mapSlice(labels, func(label layout.Rect) layout.Style { return d.At(rule.Row, label.Col).Style })
	if current := oddOneOut(underlines, d.At(rule.Row, rule.End-1).Style); current != none {
		take(l, rule)
		d.add(d.newTabs(labels, current))
	}
}

// findTabs finds a line of short labels of which one stands out.
func (d *detector) findTabs(l *layout.Line) {
	// A row in the middle of a text has no tabs, and the marks at the bottom of a screen show modes.
	isAtBottom := l.Row > 0 && l.Row >= d.Rows-2
	if !d.Interactive || d.Above(l).Free() || isAtBottom {
		return
	}
	labels, divided := d.tabLabels(l)
	isFilled := func(label layout.Rect) bool { return d.FillAt(label.Row, label.Col) != l.Pane.Fill }
	isFilledStrip := len(labels) > 2 && all(labels, isFilled)
	if !areClose(labels) && !isFilledStrip {
		return
	}
	if slices.ContainsFunc(labels, func(label layout.Rect) bool { return d.isInField(l, label) }) {
		return
	}
	current := d.filledLabel(l, labels)
	isLoneRow := len(labels) > 2 && !d.IsAligned(l, down)
	if current == none && (divided || isLoneRow) {
		current = d.styledLabel(labels)
	}
	if current != none {
		take(l)
		d.add(d.newTabs(labels, current))
	}
}

// areClose reports whether labels stand together, and are not the titles of things across the screen.
func areClose(labels []layout.Rect) bool {
	for index := 1; index < len(labels); index++ {
		if labels[index].Col-labels[index-1].Right() > maxTabGap {
			return false
		}
	}
	return true
}

// isInField reports whether a label has a fill that leaves room to type after it.
func (d *detector) isInField(l *layout.Line, label layout.Rect) bool {
	end := d.EndOfFill(l.Row, label.Col, l.To)
	room := layout.RowRect(l.Row, label.Right(), end)
	isFilled := d.FillAt(l.Row, label.Col) != d.TrailingFill(l)
	isCentred := d.FillAt(l.Row, label.Col-minFieldWidth/2) == d.FillAt(l.Row, label.Col)
	return isFilled && !isCentred && room.Width >= minFieldWidth && d.TextIn(room) == ""
}

// findTitleTabs finds tabs in the title of a box.
func (d *detector) findTitleTabs(box *layout.Pane) {
	title := box.TitleRect
	labels, divided := d.tabLabels(&layout.Line{Row: title.Row, Start: title.Col, End: title.Right()})
	isName := func(label layout.Rect) bool { return unicode.IsUpper(d.At(label.Row, label.Col).Char) }
	if !d.Interactive || !divided || !all(labels, isName) {
		return
	}
	if current := d.styledLabel(labels); current != none {
		d.addTo(box, d.newTabs(labels, current))
	}
}

func (d *detector) newTabs(labels []layout.Rect, current int) *node {
	tabs := mapSlice(labels, func(label layout.Rect) *node { return newNode(roleTab, d.TextIn(label), label) })
	tabs[current].Selected = true
	return newContainer(roleTablist, tabs)
}

// tabLabels returns a line's labels if there are several and all could be tabs, and whether dividers part them.
func (d *detector) tabLabels(l *layout.Line) (labels []layout.Rect, divided bool) {
	for _, phrase := range d.Phrases(l) {
		start := phrase.Col
		for col := phrase.Col; col <= phrase.Right(); col++ {
			isDivider := col < phrase.Right() && d.isTabDivider(l.Row, col)
			if !isDivider && col < phrase.Right() {
				continue
			}
			divided = divided || isDivider
			if label := d.Trim(layout.RowRect(l.Row, start, col)); label.Width > 0 {
				labels = append(labels, label)
			}
			start = col + 1
		}
	}
	if len(labels) < 2 || !all(labels, d.isTabLabel) {
		return nil, false
	}
	return labels, divided
}

func (d *detector) isTabDivider(row, col int) bool {
	c := d.At(row, col)
	if c.In(layout.Verticals) {
		return true
	}
	return c.In(tabDividers) && d.At(row, col-1).Blank() && d.At(row, col+1).Blank()
}

// tabLabel matches a name, with or without the number of its key before it.
var tabLabel = regexp.MustCompile(`^(?:\[?\d\]?[ :.]? ?)?\pL[^:]*$`)

func (d *detector) isTabLabel(r layout.Rect) bool {
	text := d.TextIn(r)
	return r.Width >= minTabWidth && r.Width <= maxTabWidth && tabLabel.MatchString(text) && !isHeadingText(text)
}

// styledLabel returns the index of the one label that is bold, underlined or coloured where the others are not.
func (d *detector) styledLabel(labels []layout.Rect) int {
	// The first letter often has a style of its own, to show its key.
	styles := mapSlice(labels, func(label layout.Rect) layout.Style { return d.At(label.Row, label.Right()-1).Style })
	if len(styles) != 2 {
		return oddOneOut(styles, layout.Style{})
	}
	first, second := emphasis(styles[0]), emphasis(styles[1])
	switch {
	case first > second:
		return 0
	case second > first:
		return 1
	default:
		return none
	}
}

// emphasis ranks how much a style of text stands out.
func emphasis(s layout.Style) int {
	switch {
	case s.Has(screen.Underline):
		return 3
	case s.FG != screen.DefaultColor && !layout.IsGrey(s.FG):
		return 2
	case s.Has(screen.Bold):
		return 1
	default:
		return 0
	}
}

// filledLabel returns the index of the label that has a fill of its own, or none.
func (d *detector) filledLabel(l *layout.Line, labels []layout.Rect) int {
	styles := mapSlice(labels, func(label layout.Rect) layout.Style { return d.At(label.Row, label.Col).Style })
	fills := mapSlice(styles, layout.Style.Fill)
	if index := oddOneOut(fills, d.TrailingFill(l)); index != none {
		return index
	}
	if len(fills) == 2 && fills[0] != fills[1] {
		if isMoreVivid(styles[1], styles[0]) {
			return 1
		}
		return 0
	}
	return none
}

// isMoreVivid reports whether one filled label stands out from another: by weight, else by colour, else as the
// brighter of two greys.
func isMoreVivid(label, other layout.Style) bool {
	colour := label.Fill().Colour
	otherColour := other.Fill().Colour
	switch {
	case label.Has(screen.Bold) != other.Has(screen.Bold):
		return label.Has(screen.Bold)
	case layout.IsGrey(colour) != layout.IsGrey(otherColour):
		return !layout.IsGrey(colour)
	default:
		return layout.IsGrey(colour) && layout.Brightness(colour) > layout.Brightness(otherColour)
	}
}
