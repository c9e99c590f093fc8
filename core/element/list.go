package element

import (
	"regexp"
	"strings"
)

const (
	// In some lists, a tick opens each item that is checked, and a bullet opens the others.
	listTicks  = "✓✔"
	listBullet = "•"
	// minTagGap is how many spaces set a bare number apart from the label after it.
	minTagGap = 2
)

// listNumber matches the "1. " or "1) " before a label.
var listNumber = regexp.MustCompile(`^\d{1,3}[.)] `)

func withoutListNumber(label string) string { return listNumber.ReplaceAllString(label, "") }

// addOptions adds a list. If each item opens with a tick or a bullet, the items are check boxes.
func (d *detector) addOptions(lines []*line, current int) {
	var items []*node
	if all(lines, d.opensWithTickOrBullet) {
		items = mapSlice(lines, d.tickedItem)
	} else {
		items = d.options(lines)
		items[current].Selected = true
	}
	items[current].Focused = true
	for _, l := range lines {
		l.taken = true
		l.isItem = true
	}
	d.addContainer(roleListbox, items)
}

func (d *detector) opensWithTickOrBullet(l *line) bool {
	return d.at(l.row, l.start).in(listTicks+listBullet) && d.at(l.row, l.start+1).blank()
}

func (d *detector) tickedItem(l *line) *node {
	checkbox := newNode(roleCheckbox, d.text(l.row, l.start+1, l.end), l.textBounds())
	checkbox.Checked = d.at(l.row, l.start).in(listTicks)
	return checkbox
}

func (d *detector) options(lines []*line) []*node {
	// A bare number is a list number only if it stands apart on every row.
	tagged := all(lines, func(l *line) bool { return d.afterTag(l) != none })
	return mapSlice(lines, func(l *line) *node {
		label := withoutListNumber(d.textOf(l))
		if tagged {
			label = d.text(l.row, d.afterTag(l), l.end)
		}
		option := newNode(roleOption, label, l.textBounds())
		option.Enabled = !strings.HasSuffix(strings.ToLower(label), "(disabled)")
		return option
	})
}

// afterTag returns where a line's text resumes after a bare number and a gap, as in "1  Tea", or none.
func (d *detector) afterTag(l *line) int {
	digitsEnd := d.skip(l.row, l.start, l.end, "0123456789")
	labelStart := d.skip(l.row, digitsEnd, l.end, " ")
	if digitsEnd == l.start || labelStart-digitsEnd < minTagGap {
		return none
	}
	return labelStart
}
