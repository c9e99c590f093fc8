package element

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// emptyMarks and fullMarks are the toggles that are one character.
	emptyMarks = "◯○◻□☐⬡"
	fullMarks  = "◉●◼■☑☒⬢"
	// dotMarks are radio buttons, unless a pointer shows that the dot is not what moves.
	dotMarks = "○●"
	// ticks are what stands between the brackets of a toggle that is on.
	ticks = "xX*✓✔•●o"
	// minContrast is how much brighter than its background a mark must be to count as lit, out of 765.
	minContrast = 120
)

// toggle is a check box or a radio button as drawn, without its label.
type toggle struct {
	radio, checked bool
	// oneChar says that it has no brackets, so that it could as well be a bullet.
	oneChar bool
	// end is the column after it.
	end int
}

// toggleAt reads a toggle such as ◉, [x], ( ) or Textual's ▐X▌.
func (d *detector) toggleAt(row, col int) (toggle, bool) {
	first := d.at(row, col)
	middle := d.at(row, col+1)
	if first.in(emptyMarks + fullMarks) {
		t := toggle{radio: first.in(dotMarks), checked: first.in(fullMarks), oneChar: true, end: col + 1}
		return t, middle.blank()
	}
	end := col + 3
	switch brackets := [2]rune{first.char, d.at(row, col+2).char}; brackets {
	case [2]rune{'▐', '▌'}:
		t := toggle{radio: middle.char == '●', checked: isLit(middle.style), end: end}
		return t, middle.in(ticks)
	case [2]rune{'[', ']'}, [2]rune{'(', ')'}:
		t := toggle{radio: first.char == '(', checked: !middle.blank(), end: end}
		return t, middle.in(ticks+" ") && d.at(row, end).blank()
	}
	return toggle{}, false
}

func (d *detector) isToggle(row, col int) bool {
	_, ok := d.toggleAt(row, col)
	return ok
}

// isLit reads a mark that is always drawn, and is switched off by fading it into its background.
func isLit(mark style) bool { return abs(brightness(mark.fg)-brightness(mark.bg)) >= minContrast }

// toggleColumn returns the column of the toggle that opens a line, after any pointer. It returns none if the line
// has no such toggle, or no label after it.
func (d *detector) toggleColumn(l *line) int {
	col := d.afterPointer(l)
	if col == none {
		col = l.start
	}
	if t, ok := d.toggleAt(l.row, col); !ok || t.end >= l.end {
		return none
	}
	return col
}

// findToggles finds a column of lines that open with a check box or a radio button.
func (d *detector) findToggles(first *line) {
	col := d.toggleColumn(first)
	if col == none {
		return
	}
	lines := d.block(first, func(above, below *line) bool { return d.toggleColumn(above) == d.toggleColumn(below) })
	if len(lines) == 0 {
		return
	}
	current := slices.IndexFunc(lines, func(l *line) bool { return l.start < col })
	hasPointer := current != none
	if !hasPointer {
		if !d.areControls(lines, col) {
			return
		}
		current = d.currentToggleLine(lines, col)
	}

	var items []*node
	for index, l := range lines {
		l.taken = true
		toggles := d.togglesOn(l, col, hasPointer)
		if index == current {
			d.focusOneOf(toggles)
		}
		items = append(items, toggles...)
	}
	if len(items) == 1 && !hasPointer {
		d.add(items[0])
		return
	}
	d.addContainer(roleListbox, items)
}

// focusOneOf focuses the toggle that has the cursor, or else the first.
func (d *detector) focusOneOf(toggles []*node) {
	index := d.indexWithCursor(toggles)
	if index == none {
		index = 0
	}
	toggles[index].Focused = true
}

// areControls tells marks with no pointer from the bullets of a log or a report.
func (d *detector) areControls(lines []*line, col int) bool {
	toggles := mapSlice(lines, func(l *line) toggle {
		t, _ := d.toggleAt(l.row, col)
		return t
	})
	anyUnchecked := slices.ContainsFunc(toggles, func(t toggle) bool { return !t.checked })
	couldBeBullets := slices.ContainsFunc(toggles, func(t toggle) bool { return t.oneChar })
	if couldBeBullets {
		return !d.cursor.Visible && anyUnchecked && len(lines) > 1
	}
	return d.interactive && (anyUnchecked || d.alternate)
}

// currentToggleLine returns the index of the line that has the focus in a list without a pointer, or none.
func (d *detector) currentToggleLine(lines []*line, col int) int {
	if index := slices.IndexFunc(lines, func(l *line) bool { return d.hasCursor(l.textBounds()) }); index != none {
		return index
	}
	labels := mapSlice(lines, func(l *line) style {
		t, _ := d.toggleAt(l.row, col)
		labelStart := d.skip(l.row, t.end, l.end, " ")
		return d.at(l.row, labelStart).style
	})
	byLabelFill := oddOneOut(mapSlice(labels, style.fill), d.panelFill(lines[0]))
	if len(lines) == 1 {
		// A single line has no other to differ from, so its fill counts only with emphasis.
		if labels[0].has(screen.Bold | screen.Reverse) {
			return byLabelFill
		}
		return none
	}

	markFills := mapSlice(lines, func(l *line) fill { return d.fillAt(l.row, col+1) })
	emphasised := mapSlice(labels, func(label style) bool { return label.has(screen.Bold | screen.Underline) })
	dimmed := mapSlice(labels, func(label style) bool { return label.has(screen.Dim) })
	// The surest sign comes first.
	for _, index := range []int{
		byLabelFill,
		oddOneOut(markFills, labels[0].fill()),
		oddOneOut(emphasised, false),
		oddOneOut(dimmed, true),
	} {
		if index != none {
			return index
		}
	}
	return none
}

// togglesOn returns the control at a column, and those that follow it on the line after a gap.
func (d *detector) togglesOn(l *line, col int, listHasPointer bool) []*node {
	var items []*node
	for col < l.end {
		t, _ := d.toggleAt(l.row, col)
		next := d.nextToggle(l, t.end+1)
		end := d.trimEnd(l.row, col+1, next, " ")
		label := withoutListNumber(d.text(l.row, t.end, end))
		item := newNode(t.role(listHasPointer), label, rowBounds(l.row, col, end))
		item.Checked = t.checked
		items = append(items, item)
		col = next
	}
	return items
}

// role applies the exception that dotMarks describes.
func (t toggle) role(listHasPointer bool) string {
	if !t.radio || t.oneChar && listHasPointer {
		return roleCheckbox
	}
	return roleRadio
}

// nextToggle returns the first column, from a given one on, that has a toggle after two spaces, or the line's end.
func (d *detector) nextToggle(l *line, from int) int {
	for col := from; col < l.end; col++ {
		afterGap := d.at(l.row, col-1).blank() && d.at(l.row, col-2).blank()
		if afterGap && d.isToggle(l.row, col) {
			return col
		}
	}
	return l.end
}
