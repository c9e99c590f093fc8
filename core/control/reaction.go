package control

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	// reactionLimit is how long to wait for a key's effect after it has settled. Then it is taken to have none.
	reactionLimit = 500 * time.Millisecond
	// shortReactionLimit replaces it for a program that has never reacted late, and for a key with nothing to act on.
	shortReactionLimit = 100 * time.Millisecond
	// busyReactionLimit replaces it for a program that is still working.
	busyReactionLimit = 2 * time.Second
)

// reaction says whether a scene shows the effect of an input.
type reaction func(after *layout.Scene) bool

// awaitReaction waits for the effect of an input that has settled, and notes whether it came in time, late or never.
func (d *driver) awaitReaction(ctx context.Context, settled session.Settled, hasReacted reaction) (bool, error) {
	if err := d.awaitRead(ctx, settled); err != nil {
		return false, err
	}
	d.settledScene = nil
	checks := 0
	limit, err := d.timeLeftToReact(settled)
	if err != nil {
		return false, err
	}
	reacted, err := d.await(ctx, limit, func(after *layout.Scene) bool {
		checks++
		if d.settledScene == nil {
			d.settledScene = after
		}
		return hasReacted(after)
	})
	if err != nil {
		return false, err
	}
	if err := d.checkRunning(); err != nil {
		return false, err
	}
	switch {
	case !reacted:
		d.unanswered = true
	case checks > 1:
		d.lateReactions++
	default:
		d.timelyReactions++
	}
	if reacted && settled.Reason == session.Busy {
		d.shortenSettling()
	}
	return reacted, nil
}

// shortenSettling keeps a program that never rests from being given the whole limit after each key.
func (d *driver) shortenSettling() { d.settleLimit = min(d.settleLimit, reactionLimit) }

func (d *driver) checkRunning() error {
	if d.view.Exit == nil {
		return nil
	}
	return d.view.Failure(fault.SessionExited, "the program %v before its control was reached", d.view.Exit).
		Suggest("The screen shows its last output.")
}

// awaitRead waits for a program that has not read the latest input yet, since no more may be typed ahead blindly.
func (d *driver) awaitRead(ctx context.Context, settled session.Settled) error {
	if settled.Reason != session.UnreadInput && settled.Reason != session.Stopped {
		return nil
	}
	check := func(session.View) (session.Verdict, error) {
		return session.Verdict{Met: d.session.HasReadAllInput(), Recheck: 5 * time.Millisecond}, nil
	}
	isRead := session.Condition{Awaited: "the program to read a key", Check: check}
	if _, err := d.session.Wait(ctx, isRead, d.delivery.Timeout); err != nil {
		return err
	}
	return d.settle(ctx)
}

// reactsInTime reports whether the program has reacted to some key, and to none of them late.
func (d *driver) reactsInTime() bool { return d.timelyReactions > 0 && d.lateReactions == 0 }

// timeLeftToReact returns how long to wait for an effect. While a timer ticks and nothing is drawn, settling has
// waited for a part of that time already.
func (d *driver) timeLeftToReact(settled session.Settled) (time.Duration, error) {
	limit := d.reactionLimitAfter(settled)
	if settled.Reason != session.Ticking && settled.Reason != session.IdleTime {
		return limit, nil
	}
	view, err := d.session.View(0)
	if err != nil || !view.LooksLike(d.scene.Frame) {
		return limit, err
	}
	return limit - min(time.Since(d.sentAt), session.ShortTimer), nil
}

func (d *driver) reactionLimitAfter(settled session.Settled) time.Duration {
	switch {
	case settled.Reason == session.Busy:
		return busyReactionLimit
	case !settled.Settled:
		return reactionLimit
	case d.reactsInTime() || d.expectsNoEffect:
		return shortReactionLimit
	default:
		return reactionLimit
	}
}
