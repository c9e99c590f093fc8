package element

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// In some lists, a tick opens each item that is checked, and a bullet opens the others.
	listTicks  = "✓✔"
	listBullet = "•"
	// minTagGap is how many spaces set a bare number apart from the label after it.
	minTagGap = 2
	// foldMarks show whether an item of a tree is open.
	foldMarks = "▼▶▾▸►▽▷"
)

// listNumber matches the "1. ", "1) " or "a) " before a label.
var listNumber = regexp.MustCompile(`^(?:\d{1,3}[.)]|[a-z]\)) `)

func withoutListNumber(label string) string { return listNumber.ReplaceAllString(label, "") }

// addOptions adds a list. If each item opens with a tick or a bullet, the items are check boxes.
func (d *detector) addOptions(lines []*layout.Line, current int) {
	var items []*node
	if all(lines, d.opensWithTickOrBullet) {
		items = mapSlice(lines, d.tickedItem)
	} else {
		d.dropHangingMark(lines, current)
		items = d.options(lines)
		items[current].Selected = true
	}
	items[current].Focused = true
	for _, l := range lines {
		take(l)
		d.items[l] = true
	}
	d.addContainer(roleListbox, items)
}

// dropHangingMark moves the start of the current item past a mark of any shape that hangs left of all the others.
func (d *detector) dropHangingMark(lines []*layout.Line, current int) {
	l := lines[current]
	others := slices.Delete(slices.Clone(lines), current, current+1)
	if len(others) == 0 {
		return
	}
	start := slices.Min(mapSlice(others, func(other *layout.Line) int { return other.Start }))
	mark := layout.RowRect(l.Row, l.Start, start)
	isMark := mark.Width > 0 && mark.Width <= maxMarkWidth && d.Count(mark, isLabelCell) == 0
	if isMark && start < l.End && !d.At(l.Row, l.Start).In("[(<-") && !d.At(l.Row, start).Blank() {
		l.Start = start
	}
}

func (d *detector) opensWithTickOrBullet(l *layout.Line) bool {
	return d.At(l.Row, l.Start).In(listTicks+listBullet) && d.At(l.Row, l.Start+1).Blank()
}

func (d *detector) tickedItem(l *layout.Line) *node {
	checkbox := newNode(roleCheckbox, d.Text(l.Row, l.Start+1, l.End), l.TextRect())
	checkbox.Checked = d.At(l.Row, l.Start).In(listTicks)
	return checkbox
}

func (d *detector) options(lines []*layout.Line) []*node {
	// A bare number is a list number only if it stands apart on every row, and counts the rows.
	tagged := all(lines, func(l *layout.Line) bool { return d.afterTag(l) != none }) && d.countUp(lines)
	return mapSlice(lines, func(l *layout.Line) *node {
		label := withoutListNumber(d.Text(l.Row, d.afterTreeMarks(l), l.End))
		if tagged {
			label = d.Text(l.Row, d.afterTag(l), l.End)
		}
		option := newNode(roleOption, label, l.TextRect())
		option.Enabled = !strings.HasSuffix(strings.ToLower(label), "(disabled)")
		return option
	})
}

// countUp reports whether the numbers that open the first and the last line are as far apart as those lines.
func (d *detector) countUp(lines []*layout.Line) bool {
	numbers := mapSlice(lines, func(l *layout.Line) int {
		digits, _, _ := strings.Cut(d.TextOf(l), " ")
		number, _ := strconv.Atoi(digits)
		return number
	})
	return numbers[len(numbers)-1]-numbers[0] == len(numbers)-1
}

// afterTag returns where a line's text resumes after a bare number and a gap, as in "1  Tea", or none.
func (d *detector) afterTag(l *layout.Line) int {
	digitsEnd := d.Skip(l.Row, l.Start, l.End, "0123456789")
	labelStart := d.Skip(l.Row, digitsEnd, l.End, " ")
	if digitsEnd == l.Start || labelStart-digitsEnd < minTagGap {
		return none
	}
	return labelStart
}

// afterTreeMarks returns where a line's text resumes after the guides and the fold mark of a tree.
func (d *detector) afterTreeMarks(l *layout.Line) int {
	return d.Skip(l.Row, l.Start, l.End-1, layout.TreeGuides+foldMarks+" ")
}

// findBarredList finds items of a title and a description each, with a blank row between them and a bar beside the
// current one. That is how the list of Bubbles looks.
func (d *detector) findBarredList(title *layout.Line) {
	const stride = 3
	bar := layout.Rect{Row: title.Row, Col: title.From - 1, Width: 1, Height: 2}
	isBar := d.CountOf(bar, layout.Verticals) == 2 && d.CountOf(bar.Grown(1, 0), " ") == 2
	if d.Cursor.Visible || !isBar || !d.isDescribed(title) {
		return
	}
	side := func(step int) []*layout.Line {
		var titles []*layout.Line
		for row := title.Row + step*stride; ; row += step * stride {
			other := d.LineAt(row, title.Start)
			if !d.isDescribed(other) || other.Start != title.Start || other.From == title.From {
				return titles
			}
			titles = append(titles, other)
		}
	}
	above := side(up)
	slices.Reverse(above)
	lines := slices.Concat(above, []*layout.Line{title}, side(down))
	if len(lines) > 1 || d.isBarredItem(title) {
		d.addOptions(lines, len(above))
	}
}

// itemCount matches the line over the list of Bubbles, such as "“tea” 1 item • 8 filtered".
var itemCount = regexp.MustCompile(`^(?:“.*” )?\d+ \pL+(?: • \d+ filtered)?$`)

// isBarredItem tells a list's only item from a quotation, which has a bar too. The item is under a count, or its
// title has one colour, and its bar and its description have another.
func (d *detector) isBarredItem(title *layout.Line) bool {
	header := d.LineAt(title.Row+2*up, title.Start)
	if header.HasText() && itemCount.MatchString(d.TextOf(header)) {
		return true
	}
	barColour := d.At(title.Row, title.From-1).FG
	titleColour := d.StyleOf(title).FG
	areColoured := barColour != screen.DefaultColor && titleColour != screen.DefaultColor
	return areColoured && titleColour != barColour && d.StyleOf(d.Below(title)).FG == barColour
}

// isDescribed reports whether a line opens a paragraph of two aligned rows.
func (d *detector) isDescribed(l *layout.Line) bool {
	if !l.Free() || !d.IsAligned(l, down) || d.hasPointer(d.Below(l)) {
		return false
	}
	return !d.Above(l).HasText() && !d.Neighbour(l, 2*down).HasText()
}
