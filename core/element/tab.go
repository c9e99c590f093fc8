package element

import (
	"unicode"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	minTabWidth = 2
	maxTabWidth = 20
	// buttonPadding is the filled margin that tells a button from a tab.
	buttonPadding = 2
	// underlineChars make up the rule under a row of tabs.
	underlineChars = horizontals + "╸╺"
)

// findTabs finds a line of short labels of which one is highlighted. If each has a wide filled margin,
// they are buttons.
func (d *detector) findTabs(l *line) {
	if !d.interactive {
		return
	}
	labels := d.phrases(l)
	if len(labels) < 2 || !all(labels, d.isTabLabel) || d.isMenubar(l) {
		return
	}
	current := d.currentTab(l, labels)
	if current == none {
		return
	}
	switch {
	case all(labels, func(label Bounds) bool { return d.isPadded(l, label) }):
		d.addPaddedButtons(l, labels, current)
	case !d.above(l).free(): // A row in the middle of a text has no tabs.
		d.addTabs(l, labels, current)
	}
}

func (d *detector) addPaddedButtons(l *line, labels []Bounds, current int) {
	l.taken = true
	for index, label := range labels {
		button := newNode(roleButton, d.textIn(label), label)
		button.Focused = index == current
		d.add(button)
	}
}

func (d *detector) addTabs(l *line, labels []Bounds, current int) {
	l.taken = true
	tabs := mapSlice(labels, func(label Bounds) *node { return newNode(roleTab, d.textIn(label), label) })
	tabs[current].Selected = true
	d.addContainer(roleTablist, tabs)
}

func (d *detector) isTabLabel(b Bounds) bool {
	if b.Width < minTabWidth || b.Width > maxTabWidth {
		return false
	}
	return unicode.IsLetter(d.at(b.Row, b.Col).char) && !isHeadingText(d.textIn(b))
}

// currentTab returns the index of the label that has a fill or a coloured underline of its own, or none.
func (d *detector) currentTab(l *line, labels []Bounds) int {
	styles := mapSlice(labels, func(label Bounds) style { return d.at(label.Row, label.Col).style })
	fills := mapSlice(styles, style.fill)
	if index := oddOneOut(fills, d.trailingFill(l)); index != none {
		return index
	}
	if len(fills) == 2 && fills[0] != fills[1] {
		if isMoreVivid(styles[1], styles[0]) {
			return 1
		}
		return 0
	}
	return d.underlinedTab(l, labels)
}

// underlinedTab returns the index of the label under which a rule changes its style, or none.
func (d *detector) underlinedTab(l *line, labels []Bounds) int {
	rule := d.below(l)
	if rule == nil || !d.consistsOf(rule, underlineChars) {
		return none
	}
	underlines := mapSlice(labels, func(label Bounds) style { return d.at(rule.row, label.Col).style })
	return oddOneOut(underlines, d.at(rule.row, l.to-1).style)
}

// isMoreVivid reports whether one filled label stands out from another: by weight, else by colour, else as the
// brighter of two greys.
func isMoreVivid(label, other style) bool {
	colour := label.fill().colour
	otherColour := other.fill().colour
	switch {
	case label.has(screen.Bold) != other.has(screen.Bold):
		return label.has(screen.Bold)
	case isGrey(colour) != isGrey(otherColour):
		return !isGrey(colour)
	default:
		return isGrey(colour) && brightness(colour) > brightness(otherColour)
	}
}

// isPadded reports whether a label has a fill of its own that reaches well past its text on both sides.
func (d *detector) isPadded(l *line, label Bounds) bool {
	own := d.fillAt(label.Row, label.Col)
	left := d.fillAt(label.Row, label.Col-buttonPadding)
	right := d.fillAt(label.Row, label.right()+buttonPadding-1)
	return own != d.trailingFill(l) && left == own && right == own
}
