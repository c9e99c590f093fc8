package session

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Settle says how to wait for a program's reaction. docs/internals/settling.md explains the method.
type Settle struct {
	// Skip asks not to wait at all.
	Skip bool
	// Limit is when to give up.
	Limit time.Duration
	// Quiet, if set, asks for a fixed window without change instead of asking the system.
	Quiet time.Duration
	// Scope says which processes must be idle.
	Scope proc.Scope
	// MayDrawNothing says that the input often has no effect, so a reaction that a tick could hide is not waited for.
	MayDrawNothing bool

	// untilRead ends the wait as soon as the program has read its input, unless that ended in an ESC.
	untilRead bool
}

const (
	// blindWindow is the quiet window where the system cannot be asked.
	blindWindow = 300 * time.Millisecond
	// longestSettlePoll bounds how late it is noticed that a program has settled.
	longestSettlePoll = 3 * time.Millisecond
	shortestPoll      = 30 * time.Microsecond
)

// PollInterval is a fraction of the time waited so far, so that a quick reaction is noticed quickly and a long wait
// costs little.
func PollInterval(waited, longest time.Duration) time.Duration {
	const fraction = 8
	return min(max(waited/fraction, shortestPoll), longest)
}

// Settle waits until the program has done what it was doing.
func (s *Session) Settle(ctx context.Context, options Settle) (Settled, error) {
	return s.settle(ctx, options, "", s.frameBeforeInput())
}

// settle waits until the program has reacted to the input that was sent, if any. before is the frame from before it.
func (s *Session) settle(ctx context.Context, options Settle, sent string, before *screen.Frame) (Settled, error) {
	defer s.syncRecording()
	var result Settled
	var err error
	switch {
	case options.Skip:
		return Skipped.result(), nil
	case options.Quiet > 0:
		result, err = s.settleQuiet(ctx, options.Quiet, options.Limit)
	default:
		result, err = s.settleIdle(ctx, options, sent, before)
	}
	if err != nil || !s.process.Stopped() {
		return result, err
	}
	isUnread := sent != "" && s.process.InputPending()
	return Settled{Settled: !isUnread, Reason: Stopped}, nil
}

// settleIdle polls the system until the program is idle.
func (s *Session) settleIdle(ctx context.Context, options Settle, sent string, before *screen.Frame) (Settled, error) {
	started := time.Now()
	clock := s.newIdleClock(sent, before)
	clock.mayDrawNothing = options.MayDrawNothing
	s.awaitEcho()
	for {
		now, err := s.observe(options.Scope)
		if err != nil {
			return Settled{}, err
		}
		reasonAtLimit := Busy
		switch {
		case now.view.Exit != nil:
			return Exited.result(), nil
		case now.inputPending && sent != "" && !now.view.Stopped:
			// Without an input of ours, whatever is pending would be replies that the program does not want.
			reasonAtLimit = UnreadInput
		case options.untilRead && !clock.afterEscape:
			return Idle.result(), nil
		case !now.Visible && s.process.Mode().Console:
			rest := consoleRest{sent: sent, before: before}
			return s.settleConsole(ctx, rest, options.Limit-time.Since(started))
		case !now.Visible:
			return s.settleBlind(ctx, clock, options.Limit-time.Since(started))
		case now.Asleep:
			reason := clock.advance(now.Activity, now.view.Frame, time.Now())
			if reason != undecided {
				return s.conclude(reason, clock, now.view), nil
			}
		}
		elapsed := time.Since(started)
		if elapsed >= options.Limit+clock.debounce {
			return s.giveUp(reasonAtLimit, clock, now), nil
		}
		if err := sleep(ctx, PollInterval(elapsed, longestSettlePoll), nil); err != nil {
			return Settled{}, fault.New(fault.Cancelled, "cancelled while waiting for the program to settle")
		}
	}
}

// SetDebounce names the longest delay with which the program may react to an input.
func (s *Session) SetDebounce(delay time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.debounce = delay
}

func (s *Session) newIdleClock(sent string, before *screen.Frame) *idleClock {
	s.mu.Lock()
	defer s.mu.Unlock()
	afterEscape := strings.HasSuffix(sent, "\x1b")
	return &idleClock{frame: before, afterEscape: afterEscape, debounce: s.debounce, habits: s.habits}
}

// giveUp ends a settle whose time is up. A program that only ticks has settled all the same.
func (s *Session) giveUp(reason Reason, clock *idleClock, now observation) Settled {
	if reason == Busy && now.Asleep && clock.hasOnlyTicked() {
		return s.conclude(Ticking, clock, now.view)
	}
	return reason.result()
}

// conclude ends a settle for the reason that its clock has given, and keeps what the clock has learned.
func (s *Session) conclude(reason Reason, clock *idleClock, view View) Settled {
	s.noteSettled(view)
	if reason != Animating {
		learned := clock.learned()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.habits = learned
	}
	return reason.result()
}

// settleBlind stands a quiet window in for what the system cannot tell. It is longer after an ESC that has not been
// acted on.
func (s *Session) settleBlind(ctx context.Context, clock *idleClock, limit time.Duration) (Settled, error) {
	started := time.Now()
	window := max(blindWindow, clock.debounce+frameTime)
	settled, err := s.settleQuiet(ctx, window, limit)
	if err != nil || settled.Reason != Quiet || !clock.afterEscape {
		return settled, err
	}
	redrawn := Condition{Awaited: "the reaction to Escape", Check: func(view View) (Verdict, error) {
		return Verdict{Met: !view.LooksLike(clock.frame)}, nil
	}}
	outcome, err := s.Until(ctx, redrawn, min(escapeTimer, limit)-time.Since(started))
	if err != nil || !outcome.Met {
		return settled, err
	}
	return s.settleQuiet(ctx, window, limit-time.Since(started))
}

// settleQuiet waits until the screen has not changed for a window.
func (s *Session) settleQuiet(ctx context.Context, window, limit time.Duration) (Settled, error) {
	return s.settleUntil(ctx, Stable(window, Masking(screen.Mask{})), limit)
}

// settleUntil takes a condition that holds after a quiet window.
func (s *Session) settleUntil(ctx context.Context, quiet Condition, limit time.Duration) (Settled, error) {
	outcome, err := s.Until(ctx, quiet, limit)
	switch {
	case err != nil:
		return Settled{}, err
	case outcome.Exit != nil:
		return Exited.result(), nil
	case outcome.Met:
		s.noteSettled(outcome.View)
		return Quiet.result(), nil
	default:
		return Busy.result(), nil
	}
}

// AwaitDrawing gives a program that has settled on a blank screen more time, and settles again if it draws or ends.
// Otherwise it returns the earlier result.
func (s *Session) AwaitDrawing(
	ctx context.Context, limit time.Duration, options Settle, earlier Settled,
) (Settled, error) {
	drawn := Condition{Awaited: "the program to draw", Check: func(view View) (Verdict, error) {
		return Verdict{Met: !isBlank(view.Frame) || view.Exit != nil}, nil
	}}
	already, err := s.Until(ctx, drawn, 0)
	if err != nil || already.Met {
		return earlier, err
	}
	later, err := s.Until(ctx, drawn, limit)
	if err != nil || !later.Met {
		return earlier, err
	}
	return s.Settle(ctx, options)
}

func isBlank(frame *screen.Frame) bool { return strings.Join(frame.Lines(), "") == "" }

// awaitReady settles before an input too, if the terminal is in line mode and the program has written since it last
// settled. Ink, for one, draws before it turns raw mode on, and the system would take a key that is sent in between
// as part of a line. The keys that send signals do not wait.
func (s *Session) awaitReady(ctx context.Context, options Settle, data string) error {
	if options.Skip || proc.HasSignalKey(data) || s.IsReady() {
		return nil
	}
	_, err := s.Settle(ctx, Settle{Limit: options.Limit})
	return err
}

// IsReady reports whether an input would go out without a settle before it.
func (s *Session) IsReady() bool { return s.isStillSettled() || !s.process.Mode().LineMode }

func (s *Session) noteSettled(view View) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settledRevision = new(view.revision)
}

// isStillSettled reports whether nothing has happened since a settle succeeded.
func (s *Session) isStillSettled() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settledRevision != nil && *s.settledRevision == s.revision
}
