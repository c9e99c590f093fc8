package control

import (
	"context"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/session"
)

// Checking says which state a check box is to get.
type Checking struct {
	Target
	On bool
	// Key toggles the box. If it is nil, Space does, and the item must show a box, since Space may also press it.
	Key *input.Key
}

// checker toggles one check box.
type checker struct {
	*driver
	Checking
	goal goal
	item *layout.Item
}

// Check moves the program's mark to a check box, and toggles that unless it already has the wanted state.
func Check(
	ctx context.Context, s *session.Session, checking Checking, delivery session.Delivery,
) (session.Settled, error) {
	d, err := start(s, checking.Target, delivery)
	if err != nil {
		return session.Settled{}, err
	}
	c := &checker{driver: d, Checking: checking}
	if err := c.run(ctx); err != nil {
		return session.Settled{}, err
	}
	return d.finish(ctx)
}

func (c *checker) run(ctx context.Context) error {
	// A switch has no text of its own, by which a search could follow a locator's match.
	if c.Locator != nil {
		match, view, err := locate.Only(ctx, c.session, *c.Locator, c.delivery.Timeout)
		if err != nil {
			return err
		}
		c.update(view)
		if match.Element != nil && isSwitch(c.scene, *match.Element) {
			return c.setSwitch(ctx, *match.Element)
		}
	}
	var err error
	c.goal, err = c.goalOf(ctx, c.Target)
	if err != nil {
		return err
	}
	if err := c.reach(ctx); err != nil {
		return err
	}
	if box, isFramed := framedBoxOf(c.scene, c.item); isFramed && isSwitch(c.scene, box) {
		return c.setSwitch(ctx, box)
	}
	return c.set(ctx)
}

func (c *checker) reach(ctx context.Context) error {
	finder := &search{driver: c.driver, goal: c.goal, wantsBox: true}
	item, err := finder.reach(ctx)
	c.item = item
	return err
}

func (c *checker) box() layout.Box { return c.scene.BoxOf(c.item) }

func (c *checker) set(ctx context.Context) error {
	wanted, word := layout.Off, "unchecked"
	if c.On {
		wanted, word = layout.On, "checked"
	}
	if c.box().State() == wanted {
		return nil
	}
	if c.Key == nil && !c.box().Exists() {
		return c.view.Failure(fault.AssertionFailed, "%s shows no check box, so nothing was toggled", c.Target).
			Suggest("If the program marks items without one, give its key: Space in most lists, or Tab in fzf.")
	}
	// A box that shows its state by colour alone can be read only by toggling it, and may then need toggling back.
	for range 2 {
		before := c.box()
		if err := c.toggle(ctx); err != nil {
			return err
		}
		if !c.box().Differs(before) {
			break
		}
		state := c.box().StateAfter(before)
		if state == wanted {
			return nil
		}
	}
	if c.On && c.box().IsBrighterThanNeighbours() {
		return nil
	}
	return c.view.Failure(fault.AssertionFailed, "%s does not show as %s after it was toggled", c.Target, word).
		Suggest("Name the key that toggles it. A radio button is unchecked only by checking another.")
}

// toggle presses the key, and brings the mark back if the key has also moved it on.
func (c *checker) toggle(ctx context.Context) error {
	before, box := c.scene, c.box()
	hasToggled := func(after *layout.Scene) bool {
		now := after.Refind(c.item)
		return now == nil || after.BoxOf(now).Differs(box)
	}
	var err error
	if c.Key == nil {
		_, err = c.press(ctx, space, hasToggled)
	} else {
		_, err = c.pressKey(ctx, *c.Key, hasToggled)
	}
	if err != nil {
		return err
	}
	if c.scene.HasLostMark(c.item, before) {
		return c.reach(ctx)
	}
	c.item = c.scene.Refind(c.item)
	return nil
}
