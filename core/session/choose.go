package session

import (
	"context"
	"fmt"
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

// chooser moves the selection of a menu.
type chooser struct {
	*Session
	delivery Delivery
	// seen has the label of every item that has been on the screen.
	seen []string
	menu
	last Outcome
}

// Choose moves a menu's selection to an item, sees that it is there, and presses confirm. Only if the
// whole list has no item with exactly the label does it take the one that contains it, in any letter case.
func (s *Session) Choose(ctx context.Context, label string, confirm input.Key, delivery Delivery) (Settled, error) {
	c := &chooser{Session: s, delivery: delivery}
	c.delivery.Settle = Settle{Limit: delivery.Settle.Limit} // the caller's way of settling is for the confirming key
	reached, err := c.reach(ctx, label)
	if err == nil && !reached {
		near := slices.DeleteFunc(slices.Clone(c.seen), func(seen string) bool { return !strings.Contains(strings.ToLower(seen), strings.ToLower(label)) })
		if len(near) > 1 {
			return Settled{}, c.last.Failure(fault.AmbiguousMatch, "%s fits %d items: %s", fault.Quote(label), len(near), quoteAll(near)).Suggest("Give more of the label.")
		}
		if len(near) == 1 {
			reached, err = c.reach(ctx, near[0])
		}
	}
	if err != nil {
		return Settled{}, err
	}
	if !reached {
		return Settled{}, c.last.Failure(fault.AssertionFailed, "the selection reaches no item %s, so nothing was confirmed\nThe items are: %s", fault.Quote(label), quoteAll(c.seen))
	}
	if button := c.rivalButton(); button != "" && confirm.IsEnter() {
		return Settled{}, c.last.Failure(fault.InvalidInput, "%s is selected, but Enter would press the button %s", fault.Quote(label), fault.Quote(button)).
			Suggest("Move the focus back to the first button.")
	}
	return s.Press(ctx, []input.Key{confirm}, delivery)
}

// reach selects the item with a label. While that is not shown, it scrolls down and then up.
func (c *chooser) reach(ctx context.Context, label string) (reached bool, err error) {
	c.last, err = c.Wait(ctx, c.selectionOtherThan(nil, label), c.delivery.Timeout)
	scrolling, visited := "Down", map[string]bool{}
	for moves := 0; err == nil && moves < maxMoves && c.current != nil; moves++ {
		if c.target != nil && c.target.Focused {
			return true, nil
		}
		from, searching, place := c.current, c.target == nil, fmt.Sprint(scrolling, c.current.Label, c.current.Bounds)
		if searching && (visited[place] || !scrolls(*from)) {
			break
		}
		key, _ := input.ParseKey(c.direction(scrolling)) // the arrows are known
		if _, err = c.Press(ctx, []input.Key{key}, c.delivery); err != nil {
			break
		}
		if visited[place] = true; !searching {
			c.last, err = c.Wait(ctx, c.selectionOtherThan(from, label), c.delivery.Timeout)
		} else if c.last, err = c.Until(ctx, c.selectionOtherThan(from, label), endOfList); !c.last.Met {
			scrolling = "Up"
		}
	}
	return false, err
}

func (c *chooser) selectionOtherThan(from *element.Element, label string) Condition {
	return Condition{Awaited: "a selection that can move to " + fault.Quote(label), Check: func(view View) (_ Verdict, err error) {
		c.menu, err = readMenu(view, label)
		for _, item := range c.items {
			if !slices.Contains(c.seen, item.Label) {
				c.seen = append(c.seen, item.Label)
			}
		}
		same := from != nil && c.current != nil && c.current.Label == from.Label && c.current.Bounds == from.Bounds
		return Verdict{Met: c.current != nil && !same, Found: c.describeItems()}, err
	}}
}

func (c *chooser) describeItems() string {
	if len(c.seen) == 0 {
		return "No menu was found. Use keys for one that detect does not show."
	}
	return "The items are: " + quoteAll(c.seen)
}

func quoteAll(labels []string) string {
	quoted := make([]string, len(labels))
	for index, label := range labels {
		quoted[index] = fault.Quote(label)
	}
	return strings.Join(quoted, ", ")
}
