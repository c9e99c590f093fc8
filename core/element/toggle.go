package element

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// toggleColumn returns the column of the toggle that opens a line, after any pointer. It returns none if the line
// has no such toggle, or no label after it.
func (d *detector) toggleColumn(l *layout.Line) int {
	col := d.afterPointer(l)
	if col == none {
		col = l.Start
	}
	if t, ok := d.toggleAt(l.Row, col); !ok || t.end >= l.End {
		return none
	}
	return col
}

// findToggles finds a column of lines that open with a check box or a radio button.
func (d *detector) findToggles(first *layout.Line) {
	col := d.toggleColumn(first)
	if col == none {
		return
	}
	lines := d.block(first, func(above, below *layout.Line) bool {
		return d.toggleColumn(above) == d.toggleColumn(below)
	})
	if len(lines) == 0 {
		return
	}
	current := slices.IndexFunc(lines, func(l *layout.Line) bool { return l.Start < col })
	hasPointer := current != none
	if !hasPointer {
		if !d.areControls(lines, col) {
			return
		}
		current = d.currentToggleLine(lines, col)
	}

	var items []*node
	for index, l := range lines {
		d.splitOffControls(l)
		take(l)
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
func (d *detector) areControls(lines []*layout.Line, col int) bool {
	toggles := mapSlice(lines, func(l *layout.Line) toggle {
		t, _ := d.toggleAt(l.Row, col)
		return t
	})
	anyUnchecked := slices.ContainsFunc(toggles, func(t toggle) bool { return !t.checked })
	couldBeBullets := slices.ContainsFunc(toggles, func(t toggle) bool { return t.oneChar })
	if couldBeBullets {
		return !d.Cursor.Visible && anyUnchecked && len(lines) > 1
	}
	// A report can tick every line, but it is not drawn in a box on a screen that a program holds.
	return d.Interactive && (anyUnchecked || d.FullScreen || lines[0].Pane.Box() != nil)
}

// currentToggleLine returns the index of the line that has the focus in a list without a pointer, or none.
func (d *detector) currentToggleLine(lines []*layout.Line, col int) int {
	hasCursor := func(l *layout.Line) bool { return d.HasCursor(l.TextRect()) }
	if index := slices.IndexFunc(lines, hasCursor); index != none {
		return index
	}
	labels := mapSlice(lines, func(l *layout.Line) layout.Style {
		t, _ := d.toggleAt(l.Row, col)
		labelStart := d.Skip(l.Row, t.end, l.End, " ")
		return d.At(l.Row, labelStart).Style
	})
	byLabelFill := oddOneOut(mapSlice(labels, layout.Style.Fill), lines[0].Pane.Fill)
	if len(lines) == 1 {
		// A single line has no other to differ from, so its fill counts only with emphasis.
		if labels[0].Has(screen.Bold | screen.Reverse) {
			return byLabelFill
		}
		return none
	}

	markFills := mapSlice(lines, func(l *layout.Line) layout.Fill { return d.FillAt(l.Row, col+1) })
	emphasised := mapSlice(labels, func(label layout.Style) bool { return label.Has(screen.Bold | screen.Underline) })
	dimmed := mapSlice(labels, func(label layout.Style) bool { return label.Has(screen.Dim) })
	// The surest sign comes first.
	for _, index := range []int{
		byLabelFill,
		oddOneOut(markFills, labels[0].Fill()),
		oddOneOut(emphasised, false),
		oddOneOut(dimmed, true),
		d.colouredToggle(lines, col),
	} {
		if index != none {
			return index
		}
	}
	return none
}

// colouredToggle returns the index of the one label with a colour of its own, unless that only shows its state.
func (d *detector) colouredToggle(lines []*layout.Line, col int) int {
	// The first letter may have a colour of its own, to show its key.
	colours := mapSlice(lines, func(l *layout.Line) screen.Color { return d.At(l.Row, l.End-1).FG })
	states := mapSlice(lines, func(l *layout.Line) bool {
		t, _ := d.toggleAt(l.Row, col)
		return t.checked
	})
	index := oddOneOut(colours, screen.DefaultColor)
	if len(lines) < 3 || index == oddOneOut(states, false) {
		return none
	}
	return index
}

// togglesOn returns the control at a column, and those that follow it on the line after a gap.
func (d *detector) togglesOn(l *layout.Line, col int, listHasPointer bool) []*node {
	var items []*node
	for col < l.End {
		t, _ := d.toggleAt(l.Row, col)
		next := d.nextToggle(l, t.end+1)
		end := d.TrimEnd(l.Row, col+1, next, " ")
		labelStart := d.Skip(l.Row, t.end, end, " "+layout.Verticals)
		label := withoutListNumber(d.Text(l.Row, labelStart, end))
		item := newNode(t.role(listHasPointer), label, layout.RowRect(l.Row, col, end))
		item.Checked = t.checked
		items = append(items, item)
		col = next
	}
	return items
}

// role takes a dot for a check box if the list has a pointer too, since the dot then does not show the selection.
func (t toggle) role(listHasPointer bool) string {
	isDotBesidePointer := t.oneChar && listHasPointer
	if !t.radio || isDotBesidePointer {
		return roleCheckbox
	}
	return roleRadio
}

// nextToggle returns the first column, from a given one on, that has a toggle after two spaces, or the line's end.
func (d *detector) nextToggle(l *layout.Line, from int) int {
	for col := from; col < l.End; col++ {
		afterGap := d.At(l.Row, col-1).Blank() && d.At(l.Row, col-2).Blank()
		if afterGap && d.isToggle(l.Row, col) {
			return col
		}
	}
	return l.End
}
