package session

import (
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
)

// arrow is the name of an arrow key.
type arrow string

const (
	up    arrow = "Up"
	down  arrow = "Down"
	left  arrow = "Left"
	right arrow = "Right"
)

// isListItem reports whether an element is an item of a list, which may have more items than are shown.
func isListItem(item element.Element) bool {
	return item.Role == "option" || item.Role == "checkbox" || item.Role == "radio"
}

func isButton(item element.Element) bool { return item.Role == "button" }

func isMenuItem(item element.Element) bool {
	return isListItem(item) || isButton(item) || item.Role == "tab"
}

// menu is the items on a screen, as one choice sees them.
type menu struct {
	items []element.Element
	// target is the item to choose, or nil if it is not shown.
	target *element.Element
	// selected is the item from which the arrow keys move, or nil if there is none.
	selected *element.Element
}

// readMenu finds the items on a screen. It fails if several have the label.
func readMenu(view View, label string) (menu, error) {
	var m menu
	for _, item := range element.Detect(view.Frame) {
		if isMenuItem(item) {
			m.items = append(m.items, item)
		}
	}
	for index, item := range m.items {
		if item.Label != label {
			continue
		}
		if m.target != nil {
			return menu{}, view.Failure(fault.AmbiguousMatch, "several items have the label %s", fault.Quote(label)).
				Suggest("Move to it with keys, or click it.")
		}
		m.target = &m.items[index]
	}
	for index, item := range m.items {
		if item.Focused && m.prefersSelection(item) {
			m.selected = &m.items[index]
		}
	}
	return m, nil
}

// prefersSelection reports whether a focused item should replace the selected one that was found so far. It must be a
// sibling of the target. Without a target, a list's item is preferred, since scrolling the list may show the target.
func (m menu) prefersSelection(item element.Element) bool {
	if m.target == nil {
		return m.selected == nil || isListItem(item)
	}
	return item.Parent == m.target.Parent && isListItem(item) == isListItem(*m.target)
}

// towardsTarget returns the key that moves the selection nearer to the target.
func (m menu) towardsTarget() arrow {
	from, to := m.selected.Bounds, m.target.Bounds
	switch {
	case to.Row > from.Row:
		return down
	case to.Row < from.Row:
		return up
	case to.Col > from.Col:
		return right
	default:
		return left
	}
}

// rivalButton returns the label of the button that Enter would press instead of accepting a list's item, or "". That
// is a focused button other than the first of its row, such as "Cancel" after "OK".
func (m menu) rivalButton() string {
	if !isListItem(*m.target) {
		return ""
	}
	for index := 1; index < len(m.items); index++ {
		item := m.items[index]
		if isButton(item) && item.Focused && isButton(m.items[index-1]) {
			return item.Label
		}
	}
	return ""
}
