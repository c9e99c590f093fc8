package control

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// The functions in this file guess from how a screen looks. They decide which keys come first and how long to wait
// for one, but never which item is confirmed.

// seemsButton reports whether the best place with the label is drawn as a button.
func (s *search) seemsButton(shown []*layout.Item) bool {
	item := s.onlyExact(shown)
	if item == nil {
		return false
	}
	isInRowOfButtons := s.scene.IsBracketed(item) && s.scene.HasPeers(item)
	if isInRowOfButtons || s.scene.IsInBar(item) {
		return true
	}
	return slices.ContainsFunc(s.scene.Elements(), func(found element.Element) bool {
		return found.Role == "button" && found.Label == s.goal.Text
	})
}

// onlyExact returns the one item that has the exact label, or nil.
func (s *search) onlyExact(shown []*layout.Item) *layout.Item {
	best := s.goal.Best(shown)
	if len(best) != 1 || s.goal.Fit(best[0]) != layout.Exact {
		return nil
	}
	return best[0]
}

// focusElsewhere returns the place of a form's focus, if it seems to be in a control from which no arrow key leads
// to the label. Otherwise it returns nil.
func (s *search) focusElsewhere(scene *layout.Scene) *screen.Position {
	item := s.onlyExact(s.goal.shownIn(scene))
	if item == nil || !scene.Alternate {
		return nil
	}
	control, isFound := formControlAt(scene, item)
	if !isFound {
		return nil
	}
	// A text box over a list may be its filter, which passes the arrow keys on.
	isInList := strings.Contains(control.Parent, "listbox") || scene.HasSiblings(item)
	mayBeFiltered := isInList && control.Role != "button"
	field, hasField := focusedField(scene)
	if hasField && !mayBeFiltered {
		return &screen.Position{Row: field.Bounds.Row, Col: field.Bounds.Col}
	}
	for _, other := range scene.Items() {
		isLoneBox := scene.BoxOf(other).State() != layout.Unknown && !scene.HasSiblings(other)
		if isLoneBox && !other.Includes(item) && scene.StandsAlone(other) {
			return &screen.Position{Row: other.Row, Col: other.Start}
		}
	}
	return nil
}

// formControlAt returns the button, check box or radio button that an item is the label of.
func formControlAt(scene *layout.Scene, item *layout.Item) (element.Element, bool) {
	for _, found := range scene.Elements() {
		isControl := slices.Contains([]string{"button", "checkbox", "radio"}, found.Role)
		if isControl && covers(found.Bounds, screen.Position{Row: item.Row, Col: item.Start}) {
			return found, true
		}
	}
	return element.Element{}, false
}

func focusedField(scene *layout.Scene) (element.Element, bool) {
	for _, found := range scene.Elements() {
		if found.Role == "textbox" && found.Focused {
			return found, true
		}
	}
	return element.Element{}, false
}

// seemsEmpty reports whether the caret is in a text box that shows no text, or only a placeholder.
func seemsEmpty(scene *layout.Scene, caret screen.Position) bool {
	field, isFound := focusedField(scene)
	return isFound && field.Value == "" && covers(field.Bounds, caret)
}

func covers(bounds element.Bounds, at screen.Position) bool {
	isInRows := at.Row >= bounds.Row && at.Row < bounds.Row+bounds.Height
	return isInRows && at.Col >= bounds.Col && at.Col < bounds.Col+bounds.Width
}
