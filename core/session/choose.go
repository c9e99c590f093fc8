package session

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
)

const (
	// maxMoves bounds the keys that one search of a list presses.
	maxMoves = 1000
	// endOfList is how long a selection may stay put, after a settled key, before the list is taken to end there.
	endOfList = 500 * time.Millisecond
)

// Choose moves a menu's selection to an item, checks that it is there, and presses confirm. Only if the whole list has
// no item with exactly the label does it take the one that contains it, in any letter case.
func (s *Session) Choose(ctx context.Context, label string, confirm input.Key, delivery Delivery) (Settled, error) {
	c := &chooser{session: s, delivery: delivery.intermediate()}
	if err := c.selectItem(ctx, label); err != nil {
		return Settled{}, err
	}
	if button := c.menu.rivalButton(); button != "" && confirm.IsEnter() {
		const message = "%s is selected, but Enter would press the button %s"
		return Settled{}, c.view.Failure(fault.InvalidInput, message, fault.Quote(label), fault.Quote(button)).
			Suggest("Move the focus back to the first button.")
	}
	return s.Press(ctx, []input.Key{confirm}, delivery)
}

// chooser moves the selection of a menu.
type chooser struct {
	session  *Session
	delivery Delivery
	// view is the latest view, and menu is what was read from it.
	view View
	menu menu
	// labels has the label of every item that has been on the screen.
	labels []string
}

// selectItem selects the item with a label or, failing that, the only one whose label contains it.
func (c *chooser) selectItem(ctx context.Context, label string) error {
	reached, err := c.moveTo(ctx, label)
	if err != nil || reached {
		return err
	}
	similar := c.labelsContaining(label)
	if len(similar) > 1 {
		const message = "%s fits %d items: %s"
		return c.view.Failure(fault.AmbiguousMatch, message, fault.Quote(label), len(similar), quoteAll(similar)).
			Suggest("Give more of the label.")
	}
	if len(similar) == 1 {
		reached, err = c.moveTo(ctx, similar[0])
		if err != nil || reached {
			return err
		}
	}
	const message = "the selection reaches no item %s, so nothing was confirmed\nThe items are: %s"
	return c.view.Failure(fault.AssertionFailed, message, fault.Quote(label), quoteAll(c.labels))
}

func (c *chooser) labelsContaining(part string) []string {
	var found []string
	for _, label := range c.labels {
		if strings.Contains(strings.ToLower(label), strings.ToLower(part)) {
			found = append(found, label)
		}
	}
	return found
}

// place tells one position of the selection from another.
type place struct {
	label  string
	bounds element.Bounds
}

func placeOf(item *element.Element) place { return place{label: item.Label, bounds: item.Bounds} }

// visit is a place that the selection has left during one direction of a search. A visit that repeats means that the
// search has gone round, or has reached its second end.
type visit struct {
	place
	scrolling arrow
}

// moveTo selects the item with exactly a label. While that is not shown, it scrolls down and then up.
func (c *chooser) moveTo(ctx context.Context, label string) (reached bool, err error) {
	if _, err := c.session.Wait(ctx, c.selectionOtherThan(nil, label), c.delivery.Timeout); err != nil {
		return false, err
	}
	scrolling := down
	visited := map[visit]bool{}
	for moves := 0; moves < maxMoves && c.menu.selected != nil; moves++ {
		current := visit{place: placeOf(c.menu.selected), scrolling: scrolling}
		switch {
		case c.menu.target != nil && c.menu.target.Focused:
			return true, nil
		case c.menu.target != nil:
			err = c.stepTowardsTarget(ctx, label)
		case visited[current] || !isListItem(*c.menu.selected):
			return false, nil
		default:
			scrolling, err = c.scroll(ctx, scrolling, label)
		}
		if err != nil {
			return false, err
		}
		visited[current] = true
	}
	return false, nil
}

// stepTowardsTarget presses one key, and fails if the selection does not move.
func (c *chooser) stepTowardsTarget(ctx context.Context, label string) error {
	moved := c.selectionOtherThan(c.menu.selected, label)
	if err := c.press(ctx, c.menu.towardsTarget()); err != nil {
		return err
	}
	_, err := c.session.Wait(ctx, moved, c.delivery.Timeout)
	return err
}

// scroll presses one key, and returns the direction to go on in, which is up once the list has ended.
func (c *chooser) scroll(ctx context.Context, direction arrow, label string) (arrow, error) {
	moved := c.selectionOtherThan(c.menu.selected, label)
	if err := c.press(ctx, direction); err != nil {
		return direction, err
	}
	outcome, err := c.session.Until(ctx, moved, endOfList)
	if !outcome.Met {
		return up, err
	}
	return direction, err
}

func (c *chooser) press(ctx context.Context, name arrow) error {
	key, err := input.ParseKey(string(name))
	if err != nil {
		return err
	}
	_, err = c.session.Press(ctx, []input.Key{key}, c.delivery)
	return err
}

// selectionOtherThan holds when an item is selected that is not from, which may be nil. Each check of it brings the
// chooser up to date.
func (c *chooser) selectionOtherThan(from *element.Element, label string) Condition {
	check := func(view View) (Verdict, error) {
		if err := c.update(view, label); err != nil {
			return Verdict{}, err
		}
		selected := c.menu.selected
		met := selected != nil
		if met && from != nil {
			met = placeOf(selected) != placeOf(from)
		}
		return Verdict{Met: met, Found: c.describeItems()}, nil
	}
	return Condition{Awaited: "a selection that can move to " + fault.Quote(label), Check: check}
}

func (c *chooser) update(view View, label string) error {
	shown, err := readMenu(view, label)
	if err != nil {
		return err
	}
	c.view = view
	c.menu = shown
	for _, item := range shown.items {
		if !slices.Contains(c.labels, item.Label) {
			c.labels = append(c.labels, item.Label)
		}
	}
	return nil
}

func (c *chooser) describeItems() string {
	if len(c.labels) == 0 {
		return "No menu was found. Use keys for one that detect does not show."
	}
	return "The items are: " + quoteAll(c.labels)
}

func quoteAll(labels []string) string {
	quoted := make([]string, len(labels))
	for index, label := range labels {
		quoted[index] = fault.Quote(label)
	}
	return strings.Join(quoted, ", ")
}
