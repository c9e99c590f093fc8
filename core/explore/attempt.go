package explore

import (
	"context"
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

const (
	// restlessLimit is the time that an input gets in a program that never settles.
	restlessLimit = 40 * time.Millisecond
	// recentHistory is how much of what has scrolled away is searched after each input.
	recentHistory = 60
	// dyingTime lets a program that has printed a trace end, which makes the failure a crash.
	dyingTime = 500 * time.Millisecond
)

// subject is the program under exploration.
type subject struct {
	ctx     context.Context
	scratch *scratch
	judge   *judge
	pace    pace
	// isRestless says that it animates or computes even without input.
	isRestless bool
	// first is its screen before any input.
	first *screen.Frame
}

// tryOut refuses a program that ends by itself, and learns whether it ever rests.
func (s *subject) tryOut() error {
	a, err := s.start(0)
	if err != nil {
		return err
	}
	defer a.end()
	settled, err := a.run.Settle(s.ctx, session.Settle{Limit: 2 * time.Second})
	if err != nil {
		return err
	}
	s.isRestless = !settled.Settled
	view, err := a.run.View(0)
	s.first = view.Frame
	if err != nil || view.Exit == nil {
		return err
	}
	name := fault.Quote(s.scratch.program.Name)
	failure := view.Failure(fault.LaunchFailed, "%s %v before any input", name, view.Exit)
	if view.Exit.Failed() {
		return failure.Suggest("It runs in a scratch directory and home, with no network. " +
			"The options copy, writable and unconfined give it more.")
	}
	return failure
}

// attempt is one run of the program.
type attempt struct {
	*subject
	run *trial.Run
	// patience is how long the program may ignore its input.
	patience time.Duration
	// isRestless starts as the subject's, and is set when the program turns out to react although it is busy.
	isRestless bool
	moves      []move
	view       session.View
	// isUnsettled says that the latest move was unread, or still worked on, when patience ran out.
	isUnsettled bool
	found       *finding
}

// start returns an attempt that the caller must end.
func (s *subject) start(patience time.Duration) (*attempt, error) {
	if err := s.scratch.reset(); err != nil {
		return nil, err
	}
	run, err := s.scratch.program.Start(s.ctx)
	if err != nil {
		return nil, err
	}
	a := &attempt{subject: s, run: run, patience: patience, isRestless: s.isRestless}
	if err := a.inspect(); err != nil {
		a.end()
		return nil, err
	}
	return a, nil
}

// end gives the program no time to tidy up, since its files are thrown away.
func (a *attempt) end() { _, _ = a.run.Close(proc.Hangup, 0) }

// isOver reports whether the program takes no more moves.
func (a *attempt) isOver() bool { return a.found != nil || a.view.Exit != nil || a.view.Stopped }

// do makes a move, and inspects the result.
func (a *attempt) do(next move) error {
	settled, err := a.send(next)
	isUnread := fault.Is(err, fault.Timeout) || settled.Reason == session.UnreadInput
	a.isUnsettled = isUnread || (settled.Reason == session.Busy && !a.isRestless)
	switch {
	case err == nil || isUnread:
		a.moves = append(a.moves, next)
	case fault.Is(err, fault.SessionExited):
		a.moves = append(a.moves, next) // It may have ended on the first keys of a text.
	case fault.Is(err, fault.InvalidInput), fault.Is(err, fault.Validation):
		// The move does not fit here, such as a click after the mouse was turned off. Nothing was sent.
	default:
		return err
	}
	return a.inspect()
}

// send waits for the reaction to a move for as long as patience lasts, unless the program is restless.
func (a *attempt) send(next move) (session.Settled, error) {
	delivery := session.Delivery{Timeout: a.patience, Settle: session.Settle{Limit: a.pace.limitFor(next)}}
	if a.isRestless {
		delivery.Settle.Limit = restlessLimit
	}
	settled, err := next.send(a.ctx, a.run.Session, delivery)
	if err != nil || a.isRestless {
		return settled, err
	}
	wasInTime := settled.Reason != session.Busy && settled.Reason != session.UnreadInput
	if !wasInTime {
		settled, err = a.run.AwaitReaction(a.ctx, session.Settle{Limit: a.patience})
	}
	a.pace.learn(settled.Reason, wasInTime)
	return settled, err
}

// inspect takes a view, and judges it. After a finding or an exit it looks again, once the program has had time to end.
func (a *attempt) inspect() error {
	earlier := a.view
	if err := a.judgeView(recentHistory, earlier); err != nil {
		return err
	}
	if a.found == nil && a.view.Exit == nil {
		return nil
	}
	if _, err := a.run.Until(a.ctx, session.Ended(), dyingTime); err != nil {
		return err
	}
	first := a.found // A forbidden text may be gone from the second view.
	err := a.judgeView(trial.Scrollback, earlier)
	if a.found == nil {
		a.found = first
	}
	return err
}

func (a *attempt) judgeView(history int, earlier session.View) (err error) {
	a.view, err = a.run.View(history)
	if err != nil {
		return err
	}
	a.found, err = a.judge.examine(a.view, earlier)
	if a.found != nil {
		a.found.moves = slices.Clone(a.moves)
	}
	return err
}

// settleFully waits out the timers that the pace has cut short. Bubble Tea, for one, sleeps before it reports a panic.
func (a *attempt) settleFully() error {
	if _, err := a.run.AwaitReaction(a.ctx, session.Settle{Limit: slowestPace}); err != nil {
		return err
	}
	return a.inspect()
}

// linger waits for a failure that comes some time after its cause.
func (a *attempt) linger(limit time.Duration) error {
	check := func(view session.View) (session.Verdict, error) {
		found, err := a.judge.examine(view, a.view)
		return session.Verdict{Met: found != nil}, err
	}
	condition := session.Condition{Awaited: "a failure", Scrollback: recentHistory, Check: check}
	if _, err := a.run.Until(a.ctx, condition, limit); err != nil {
		return err
	}
	return a.inspect()
}
