package control

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
)

// notReached returns the error of a search that has seen a mark move, but not to the goal.
func (s *search) notReached() error {
	label := fault.Quote(s.goal.Text)
	similar := namesOf(slices.DeleteFunc(slices.Clone(s.listed), func(item *layout.Item) bool {
		return s.goal.Fit(item) == layout.NoFit
	}))
	if len(similar) > 1 {
		return s.ambiguous(similar)
	}
	names := namesOf(s.listed)
	if len(names) == 0 {
		const message = "keys change the screen, but it does not show the current item, so %s was not confirmed"
		return s.view.Failure(fault.AssertionFailed, message, label).Suggest("Move to it with keys, or click it.")
	}
	advice := "Give one of these as the label."
	switch {
	case len(similar) == 1:
		advice = "A part of an item is not enough. If you mean " + fault.Quote(similar[0]) + ", give all of it."
	case len(s.goal.shownIn(s.scene)) > 0:
		advice = "The label is on the screen, but no arrow key or Tab selects it. It may be disabled or a heading, " +
			"or its pane may have a key of its own."
	case slices.ContainsFunc(names, s.isCutForm):
		advice = "An item may be cut off. Give it as it is shown, or make the terminal wider."
	}
	const message = "the selection reaches no item %s, so nothing was confirmed\nThe items are: %s"
	return s.view.Failure(fault.AssertionFailed, message, label, quoteAll(names)).
		Suggest("%s", advice).With("items", names)
}

// explainNoMenu returns what a search has found in which no mark has moved, and what may help.
func (s *search) explainNoMenu() (found, advice string) {
	const otherMenus = "If the menu takes a letter or a number, press that. " +
		"If it is still to come, wait for its text first."
	only := s.scene.OnlyBarredItem()
	switch {
	case s.session.Mode().LineMode:
		return "No menu was found: the program reads whole lines.", otherMenus
	case s.keys == 0:
		return "No menu was found before the time was up, so no key was tried.", "Allow a longer timeout. " + otherMenus
	case only != nil && !s.goal.Accepts(s.goal.Fit(only)):
		found = "The list shows only " + fault.Quote(only.Name) + "."
		return found, "Give that as the label, or clear the list's filter."
	case len(s.goal.shownIn(s.scene)) > 0:
		return "No menu was found: the label is on the screen, but no arrow key or Tab has moved a mark.",
			"If it is the only item and is selected already, press Enter. " + otherMenus
	default:
		return "No menu was found: the label is not on the screen, and no arrow key has moved a mark.", otherMenus
	}
}

func (s *search) isCutForm(name string) bool {
	start := strings.TrimRight(name, ".…·~")
	return start != name && strings.HasPrefix(s.goal.Text, start)
}

func (s *search) ambiguous(names []string) error {
	const message = "%s fits %d items: %s"
	return s.view.Failure(fault.AmbiguousMatch, message, fault.Quote(s.goal.Text), len(names), quoteAll(names)).
		Suggest("Give more of the label.")
}

// addToListed puts an item into its place among the listed ones. If the screen shows none of those, the key that has
// led to the item tells at which end it belongs.
func (s *search) addToListed(item *layout.Item, arrow key) {
	known := slices.IndexFunc(s.listed, func(other *layout.Item) bool { return other.Name == item.Name })
	if known >= 0 {
		s.listed[known] = item
		return
	}
	index := len(s.listed)
	if arrow == up || arrow == left {
		index = 0
	}
	for at, other := range s.listed {
		shown := s.scene.Find(other.Segment)
		if shown == nil || !s.scene.ShowsWhole(other) {
			continue
		}
		if layout.CompareByPlace(shown, item.Segment) > 0 {
			index = at
			break
		}
		index = at + 1
	}
	s.listed = slices.Insert(s.listed, index, item)
}

// namesInOrder returns the different names of some marked items, in the order of their list.
func (s *search) namesInOrder(items []*layout.Item) []string {
	names := namesOf(items)
	return slices.DeleteFunc(namesOf(s.listed), func(name string) bool { return !slices.Contains(names, name) })
}

// namesOf returns the different names of some items.
func namesOf(items []*layout.Item) []string {
	var names []string
	for _, item := range items {
		if !slices.Contains(names, item.Name) {
			names = append(names, item.Name)
		}
	}
	return names
}

func quoteAll(names []string) string {
	const maxListed = 40
	var quoted []string
	for _, name := range names[:min(len(names), maxListed)] {
		quoted = append(quoted, fault.Quote(name))
	}
	if len(names) > maxListed {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-maxListed))
	}
	return strings.Join(quoted, ", ")
}
