package control

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	// maxKeys bounds the keys that one call presses to find its control.
	maxKeys = 1000
	// reactionLimit is how long to wait for a key's effect after it has settled. Then it is taken to have none.
	reactionLimit = 500 * time.Millisecond
	// shortReactionLimit replaces it for a program that has never reacted late.
	shortReactionLimit = 100 * time.Millisecond
	// busyReactionLimit replaces it for a program that is still working.
	busyReactionLimit = 2 * time.Second
)

// key is the name of a key.
type key string

const (
	up        key = "Up"
	down      key = "Down"
	left      key = "Left"
	right     key = "Right"
	tab       key = "Tab"
	backTab   key = "Shift+Tab"
	end       key = "End"
	backspace key = "Backspace"
)

var (
	opposites  = map[key]key{up: down, down: up, left: right, right: left, tab: backTab, backTab: tab}
	directions = map[key]layout.Direction{up: {Rows: -1}, down: {Rows: 1}, left: {Cols: -1}, right: {Cols: 1}}
)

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

// reaction says whether a scene shows the effect of an input.
type reaction func(after *layout.Scene) bool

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

func (d *driver) settle(ctx context.Context) error {
	_, err := d.session.Settle(ctx, d.between().Settle)
	return err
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
	case settled.Settled && (d.reactsInTime() || d.expectsNoEffect):
		return shortReactionLimit
	default:
		return reactionLimit
	}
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

// path has the keys that have had an effect, so that they can be taken back.
type path []key

func (p *path) add(pressed key) {
	last := len(*p) - 1
	if last >= 0 && (*p)[last] == opposites[pressed] {
		*p = (*p)[:last]
		return
	}
	*p = append(*p, pressed)
}

// retrace presses the opposite of each key of a path, from the last to the first.
func (d *driver) retrace(ctx context.Context, taken path) error {
	for index := len(taken) - 1; index >= 0; index-- {
		before := d.scene
		hasChanged := func(after *layout.Scene) bool { return after.HasChangedSince(before) }
		if _, err := d.press(ctx, opposites[taken[index]], hasChanged); err != nil {
			return err
		}
	}
	return nil
}
