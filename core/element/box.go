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
	var unknown []*layout.Line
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
		} else {
			unknown = append(unknown, l)
		}
	}
	// Only the field with the caret shows that it is one. The others are known by where they are.
	for _, l := range unknown {
		if d.isLikeAField(l) {
			take(l)
			d.boxes[l.Pane].Role = roleTextbox
			d.boxes[l.Pane].Value = d.TextOf(l)
		}
	}
}

// isLikeAField reports whether a line's box is in a larger one, and has the width and the column of a field there.
// In a box that floats, it is enough that its text is plain and starts at its left side.
func (d *detector) isLikeAField(l *layout.Line) bool {
	pane := l.Pane
	if pane.Parent == d.Screen {
		return false
	}
	isPlain := l.Start == l.From && !d.isHighlighted(l) && !d.isToggle(l.Row, l.Start)
	if pane.Parent.Boxed && d.floats(pane.Parent) && isPlain {
		return true
	}
	return slices.ContainsFunc(d.Panes, func(other *layout.Pane) bool {
		isAlike := other.Boxed && other.Parent == pane.Parent && other.Col == pane.Col && other.Width == pane.Width
		return isAlike && (d.boxes[other].Role == roleTextbox || d.boxes[other].Role == roleCombobox)
	})
}

func (d *detector) markOneRowBox(box *node, l *layout.Line) {
	text := d.TextOf(l)
	value, isDropDown := withoutDropArrow(text)
	mark, isToggle := d.toggleAt(l.Row, l.Start)
	hasCaret := d.HasCursor(l.WholeRect()) || d.drawsCaret(l)
	isOn, isSwitch := d.switchOn(l)
	switch {
	case isSwitch:
		box.Role = roleCheckbox
		box.Checked = isOn
		box.Focused = d.hasFocusedFrame(l.Pane)
	case isPercentage(text):
		box.Role = roleProgressbar
		box.Value = text
	case isDropDown:
		box.Role = roleCombobox
		box.Value = value
		box.Focused = d.hasFocusedFrame(l.Pane)
	case isToggle && l.Pane.Bevelled:
		box.Role = roleCheckbox
		box.Label = d.Text(l.Row, mark.end, l.End)
		box.Checked = mark.checked
		box.Focused = d.hasFocusedLabel(l)
	case d.buttonsOn(l, l.Start) != nil:
		// The box is a dialog.
	case box.Label == "" && !l.Pane.Bevelled && d.looksLikeButton(l.WholeRect()):
		box.Role = roleButton
		box.Label = text
		box.Focused = hasCaret || d.StyleOf(l).Has(screen.Reverse)
	case l.Pane.Bevelled && !hasCaret && d.isBoldAndCentred(l):
		box.Role = roleButton
		box.Label = text
		box.Focused = d.StyleOf(l).Has(screen.Reverse)
	case hasCaret || l.Pane.Bevelled:
		box.Role = roleTextbox
		box.Value = text
		// In a bevelled field, a selection shows as a change of fill.
		box.Focused = hasCaret || d.EndOfFill(l.Row, l.From, l.To) < l.To
	}
}

// isBoldAndCentred tells a button from a field in Textual's ANSI themes, which give both the same frame.
func (d *detector) isBoldAndCentred(l *layout.Line) bool {
	before, after := l.Start-l.From, l.To-l.End
	return l.HasText() && d.StyleOf(l).Has(screen.Bold) && abs(before-after) <= 1
}

// markDialogs finds the boxes that ask something: those with a title that lie over other content, and those with a
// button that are not simply a part of the screen's layout.
func (d *detector) markDialogs() {
	for pane, box := range d.boxes {
		isPopUp := pane.Title != "" && (pane.Overlay || d.floats(pane))
		hasButton := slices.ContainsFunc(box.children, isButton) && !d.isTiled(pane)
		asksSomething := isPopUp || hasButton
		if box.Role != roleGroup || !asksSomething {
			continue
		}
		box.Role = roleDialog
		// The default button stays highlighted while keys go to a text box.
		if hasFocusedTextbox(box) {
			unfocusButtons(box)
		}
	}
}

// floats reports whether a box has a fill of its own, and stands clear of the screen's edges and of other boxes.
func (d *detector) floats(pane *layout.Pane) bool {
	isClear := d.Screen.Grown(-1, -2).Contains(pane.Rect) && !d.isTiled(pane)
	return d.FullScreen && isClear && pane.Fill != pane.Parent.Fill && !pane.Bevelled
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
	isOne := n.Role == roleTextbox && n.Focused
	return isOne || slices.ContainsFunc(n.children, hasFocusedTextbox)
}
