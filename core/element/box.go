package element

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// addBoxes adds an element for each pane that has a border.
func (d *detector) addBoxes() {
	for _, pane := range d.Panes {
		if !pane.Boxed {
			continue
		}
		box := newNode(roleGroup, pane.Title, pane.Rect)
		if pane.Ruled {
			box.Role = roleTable
		}
		d.addTo(pane.Parent, box)
		d.boxes[pane] = box
		d.findThumb(pane)
		d.findTitleTabs(pane)
	}
}

// markOneRowBoxes finds the boxes that are themselves controls.
func (d *detector) markOneRowBoxes() {
	for _, pane := range d.Panes {
		inside := pane.Inside()
		l := d.LineAt(inside.Row, inside.Col)
		if !pane.Boxed || inside.Height != 1 || l == nil || l.WholeRect() != inside {
			continue
		}
		box := d.boxes[pane]
		d.markOneRowBox(box, l)
		if box.Role != roleGroup {
			take(l)
		}
	}
}

func (d *detector) markOneRowBox(box *node, l *layout.Line) {
	text := d.TextOf(l)
	value, isDropDown := withoutDropArrow(text)
	mark, isToggle := d.toggleAt(l.Row, l.Start)
	hasCaret := d.HasCursor(l.WholeRect()) || d.drawsCaret(l)
	switch {
	case isPercentage(text):
		box.Role = roleProgressbar
		box.Value = text
	case isDropDown:
		box.Role = roleCombobox
		box.Value = value
	case isToggle && l.Pane.Bevelled:
		box.Role = roleCheckbox
		box.Label = d.Text(l.Row, mark.end, l.End)
		box.Checked = mark.checked
	case d.buttonsOn(l, l.Start) != nil:
		// The box is a dialog.
	case box.Label == "" && !l.Pane.Bevelled && d.looksLikeButton(l.WholeRect()):
		box.Role = roleButton
		box.Label = text
		box.Focused = hasCaret || d.StyleOf(l).Has(screen.Reverse)
	case hasCaret || l.Pane.Bevelled:
		box.Role = roleTextbox
		box.Value = text
		// In a bevelled field, a selection shows as a change of fill.
		box.Focused = hasCaret || d.EndOfFill(l.Row, l.From, l.To) < l.To
	}
}

// markDialogs finds the boxes that ask something: those with a title that lie over other content, and those with a
// button that are not simply a part of the screen's layout.
func (d *detector) markDialogs() {
	for pane, box := range d.boxes {
		isPopUp := pane.Overlay && pane.Title != ""
		hasButton := slices.ContainsFunc(box.children, isButton) && !d.isTiled(pane)
		if box.Role != roleGroup || !isPopUp && !hasButton {
			continue
		}
		box.Role = roleDialog
		// The default button stays highlighted while keys go to a text box.
		if hasFocusedTextbox(box) {
			unfocusButtons(box)
		}
	}
}

// isTiled reports whether a box fills the screen, or stands edge to edge with another.
func (d *detector) isTiled(pane *layout.Pane) bool {
	if pane.Overlay {
		return false
	}
	return pane.Rect == d.Screen.Rect || slices.ContainsFunc(d.Panes, func(other *layout.Pane) bool {
		isBeside := other.Row == pane.Row && (other.Right() == pane.Col || other.Col == pane.Right())
		isStacked := other.Col == pane.Col && (other.Bottom() == pane.Row || other.Row == pane.Bottom())
		return other.Boxed && (isBeside || isStacked)
	})
}

func unfocusButtons(dialog *node) {
	for _, child := range dialog.children {
		if isButton(child) {
			child.Focused = false
		}
	}
}

func isButton(n *node) bool { return n.Role == roleButton }

func hasFocusedTextbox(n *node) bool {
	return n.Role == roleTextbox && n.Focused || slices.ContainsFunc(n.children, hasFocusedTextbox)
}
