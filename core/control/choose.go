package control

import (
	"context"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/session"
)

// Choose moves the program's mark to an item, checks that it is there, and presses confirm.
func Choose(
	ctx context.Context, s *session.Session, target Target, confirm input.Key, delivery session.Delivery,
) (session.Settled, error) {
	d, err := start(s, target, delivery)
	if err != nil {
		return session.Settled{}, err
	}
	wanted, err := d.goalOf(ctx, target)
	if err != nil {
		return session.Settled{}, err
	}
	finder := &search{driver: d, goal: wanted, mayClick: confirm.IsEnter()}
	item, err := finder.reach(ctx)
	if err != nil {
		return session.Settled{}, err
	}
	if finder.isActivated {
		return d.finish(ctx)
	}
	button := d.scene.RivalButton(item)
	if button != nil && confirm.IsEnter() {
		const message = "%s is selected, but Enter would press the button %s"
		return session.Settled{}, d.view.Failure(fault.InvalidInput, message, target, fault.Quote(button.Text)).
			Suggest("Move the focus back to the first button.")
	}
	return s.Press(ctx, []input.Key{confirm}, delivery)
}
