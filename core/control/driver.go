package control

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/session"
)

// maxKeys bounds the keys that one call presses to find its control.
const maxKeys = 1000

// driver sends a program the inputs of one call, and keeps its latest screen.
type driver struct {
	session *session.Session
	// delivery is the caller's. Its way of settling is meant for the last input alone.
	delivery    session.Delivery
	settleLimit time.Duration

	view  session.View
	scene *layout.Scene
	// settledScene is the scene as it was when the latest input had settled.
	settledScene *layout.Scene
	// sentAt is the time of the latest input.
	sentAt time.Time
	// keys counts the keys that have been pressed.
	keys int
	// timelyReactions were on the screen when their key had settled, and lateReactions came after that.
	timelyReactions, lateReactions int
	// expectsNoEffect says that the screen shows that the next key has nothing to act on.
	expectsNoEffect bool
	// unanswered says that some key has shown no effect, so that its effect may yet come.
	unanswered bool
}

func (d *driver) refresh() error {
	view, err := d.session.View(0)
	if err != nil {
		return err
	}
	d.update(view)
	return nil
}

func (d *driver) update(view session.View) {
	d.view = view
	d.scene = d.read(view)
}

func (d *driver) read(view session.View) *layout.Scene {
	if d.scene != nil && d.scene.Frame == view.Frame {
		return d.scene
	}
	return layout.Read(view.Frame, d.scene)
}

// between is the delivery of an input that is not the call's last.
func (d *driver) between() session.Delivery {
	return session.Delivery{Timeout: d.delivery.Timeout, Settle: session.Settle{Limit: d.settleLimit}}
}

// press presses a key, and reports whether its effect has come.
func (d *driver) press(ctx context.Context, name key, hasReacted reaction) (bool, error) {
	parsed, err := input.ParseKey(string(name))
	if err != nil {
		return false, err
	}
	before := d.scene
	reacted, err := d.pressKey(ctx, parsed, hasReacted)
	if err == nil && name == backTab && countBackTabs(d.scene) > countBackTabs(before) {
		return false, d.eraseBackTab(ctx)
	}
	return reacted, err
}

func (d *driver) pressKey(ctx context.Context, pressed input.Key, hasReacted reaction) (bool, error) {
	d.keys++
	d.sentAt = time.Now()
	settled, err := d.session.Press(ctx, []input.Key{pressed}, d.between())
	if err != nil {
		return false, err
	}
	return d.awaitReaction(ctx, settled, hasReacted)
}

// pressForChange presses a key, and reports whether the screen has changed.
func (d *driver) pressForChange(ctx context.Context, name key) (bool, error) {
	before := d.scene
	return d.press(ctx, name, func(after *layout.Scene) bool { return !after.Resembles(before) })
}

// pressBlindly presses a key that may change nothing on the screen, and does not wait for an effect.
func (d *driver) pressBlindly(ctx context.Context, name key) error {
	parsed, err := input.ParseKey(string(name))
	if err != nil {
		return err
	}
	delivery := d.between()
	delivery.Settle.MayDrawNothing = true
	settled, err := d.session.Press(ctx, []input.Key{parsed}, delivery)
	if err != nil {
		return err
	}
	if err := d.awaitRead(ctx, settled); err != nil {
		return err
	}
	if settled.Reason == session.Busy {
		d.shortenSettling()
	}
	if err := d.refresh(); err != nil {
		return err
	}
	return d.checkRunning()
}

// eraseBackTab erases what a program that does not know Shift+Tab has taken for typed text.
func (d *driver) eraseBackTab(ctx context.Context) error {
	for range len(backTabText) {
		if _, err := d.pressForChange(ctx, backspace); err != nil {
			return err
		}
	}
	return nil
}

// backTabText is what Shift+Tab sends after ESC.
const backTabText = "[Z"

func countBackTabs(scene *layout.Scene) int {
	return strings.Count(strings.Join(scene.Lines(), "\n"), backTabText)
}

func (d *driver) settle(ctx context.Context) error {
	_, err := d.session.Settle(ctx, d.between().Settle)
	return err
}

// await waits until the screen passes a test, and keeps the screen that it ends on.
func (d *driver) await(ctx context.Context, limit time.Duration, test reaction) (bool, error) {
	latest := d.scene
	check := func(view session.View) (session.Verdict, error) {
		if latest.Frame != view.Frame {
			latest = d.read(view)
		}
		return session.Verdict{Met: test(latest)}, nil
	}
	outcome, err := d.session.Until(ctx, session.Condition{Awaited: "a control", Check: check}, limit)
	if err != nil {
		return false, err
	}
	d.view = outcome.View
	d.scene = latest
	return outcome.Met, nil
}

// timedOut returns the error of a call whose control has not come, or whose program has ended first.
func (d *driver) timedOut(awaited, found, advice string, started time.Time) error {
	outcome := session.Outcome{View: d.view, Elapsed: time.Since(started)}
	if !outcome.IsRunning() {
		return outcome.Unmet(awaited, d.delivery.Timeout)
	}
	outcome.Found = found
	return outcome.Unmet(awaited, d.delivery.Timeout).Suggest("%s", advice)
}

// finish settles in the caller's way, for a call whose last input had to be verified first.
func (d *driver) finish(ctx context.Context) (session.Settled, error) {
	return d.session.Settle(ctx, d.delivery.Settle)
}
