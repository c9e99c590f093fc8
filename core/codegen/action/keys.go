package action

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/codegen/recording"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// directions has the keys that move a selection, each with its usual way.
var directions = map[string]layout.Direction{
	"Up": {Rows: -1}, "Down": {Rows: 1}, "Left": {Cols: -1}, "Right": {Cols: 1},
	"PageUp": {Rows: -1}, "PageDown": {Rows: 1}, "Home": {Rows: -1}, "End": {Rows: 1},
	"Shift+Tab": {Cols: -1}, "Tab": {Cols: 1},
	"k": {Rows: -1}, "j": {Rows: 1},
}

// keyName returns the name of an event that is one key, whether or not that is printable, and otherwise "".
func keyName(event recording.Event) string {
	switch {
	case event.Text == " ":
		return "Space"
	case utf8.RuneCountInString(event.Text) == 1:
		return event.Text
	default:
		return event.Key
	}
}

func moves(event recording.Event) bool {
	_, isDirection := directions[keyName(event)]
	return isDirection
}

func keyNames(events []recording.Event) []string {
	names := make([]string, len(events))
	for index, event := range events {
		names[index] = keyName(event)
	}
	return names
}

// pressEach returns one step for each run of the same key.
func pressEach(keys []string) []script.Step {
	var steps []script.Step
	for len(keys) > 0 {
		count := 1
		for count < len(keys) && keys[count] == keys[0] {
			count++
		}
		steps = append(steps, press(keys[:count]...))
		keys = keys[count:]
	}
	return steps
}

// groupKeys takes a walk with the keys that move, or else one key.
func (g *grouper) groupKeys() {
	first := g.peek(0)
	if !moves(first) {
		g.take(1, plain(Command, press(keyName(first))))
		return
	}
	// A walk has either letters or named keys, since a letter after an arrow key may be the start of a text.
	isLetter := func(e recording.Event) bool { return e.Text != "" }
	walk := g.ahead(func(e recording.Event) bool { return moves(e) && isLetter(e) == isLetter(first) })
	keys := keyNames(walk)
	label, detected := "", ""
	if g.peek(len(walk)).Key == "Enter" {
		detected = detectedLabel(g.before(), walk[len(walk)-1].After)
		label = cmp.Or(detected, trackedLabel(g.before(), walk))
	}
	if label == "" {
		g.take(len(walk), plain(Movement, pressEach(keys)...))
		return
	}
	choice := plain(Command, pressEach(append(keys, "Enter"))...)
	choice.Better = []script.Step{script.Choose{Label: label}}
	choice.IsSure = detected != ""
	choice.Text = label
	choice.Typed = walk[len(walk)-1].After
	g.take(len(walk)+1, choice)
}

// detectedLabel returns the label of the element that has become the current one, or "".
func detectedLabel(before, after *screen.Frame) string {
	earlier := currentLabels(before)
	for _, label := range currentLabels(after) {
		if !slices.Contains(earlier, label) {
			return label
		}
	}
	return ""
}

func currentLabels(frame *screen.Frame) []string {
	var labels []string
	for _, found := range element.Detect(frame) {
		isItem := slices.Contains([]string{"option", "button", "radio", "tab"}, found.Role)
		if isItem && (found.Selected || found.Focused) {
			labels = append(labels, found.Label)
		}
	}
	return labels
}

// trackedLabel returns the name of the item to which a walk has moved the program's mark, or "".
func trackedLabel(before *screen.Frame, walk []recording.Event) string {
	var tracker layout.Tracker
	scene := layout.Read(before, nil)
	for _, event := range walk {
		next := layout.Read(event.After, scene)
		tracker.Observe(scene, next, directions[keyName(event)])
		scene = next
	}
	item := tracker.Current(scene)
	if item == nil || !scene.SeemsToHaveMenu() {
		return ""
	}
	return item.Name
}
