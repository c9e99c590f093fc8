package shell

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	// longestPoll bounds how late it is noticed that a program waits for input, which no event announces.
	longestPoll = 50 * time.Millisecond
	// settleLimit bounds each wait for a program to settle, since a job beside it may never do so.
	settleLimit = 400 * time.Millisecond
)

// relayedQuiet is how long the screen must be still before what it shows counts as evidence. The system cannot show
// whether a program behind ssh is still writing.
const relayedQuiet = 300 * time.Millisecond

// settle waits until the foreground job has nothing more to do, and reports how that has ended.
func (c *Command) settle(ctx context.Context) (session.Settled, error) {
	return c.settleIn(ctx, proc.Foreground)
}

func (c *Command) settleIn(ctx context.Context, scope proc.Scope) (session.Settled, error) {
	limit := min(settleLimit, max(0, time.Until(c.deadline)))
	return c.shell.session.Settle(ctx, session.Settle{Limit: limit, Scope: scope})
}

// poll waits until a program waits for input at a prompt for which accepts returns true.
func (c *Command) poll(
	ctx context.Context, awaited string, timeout time.Duration, accepts func(prompt) (bool, error),
) (session.Outcome, error) {
	started := time.Now()
	check := func(view session.View) (session.Verdict, error) {
		if view.Stopped {
			return session.Verdict{}, view.Failure(fault.InvalidInput, "the program reads no input while it is stopped")
		}
		now, isReading, err := c.shell.prompt()
		met := false
		if isReading {
			met, err = accepts(now)
		}
		return session.Verdict{Met: met, Recheck: session.PollInterval(time.Since(started), longestPoll)}, err
	}
	return c.shell.session.Until(ctx, session.Condition{Awaited: awaited, Check: check}, timeout)
}

// awaitQuiet is settle for a program that the system does not show.
func (c *Command) awaitQuiet(ctx context.Context) (session.Settled, error) {
	return c.shell.session.Settle(ctx, session.Settle{Quiet: relayedQuiet, Limit: 2 * relayedQuiet})
}
