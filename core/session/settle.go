package session

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Settle says how to wait for a program's reaction.
type Settle struct {
	Skip bool
	// Limit is when to give up.
	Limit time.Duration
	// Quiet, if set, asks for a fixed window without change instead of asking the kernel.
	Quiet time.Duration
	// untilRead ends the wait as soon as the program has read its input, unless that ended in an ESC.
	untilRead bool
	scope     proc.Scope
}

// Reason says why a settle ended.
type Reason string

// The reasons. The first four mean that the program has settled.
const (
	// Idle: the input was taken, all processes are asleep with no short timer, and the output is read.
	Idle Reason = "idle"
	// IdleTime: the same, but timers could not be read, so a stretch of idle time stood in for them.
	IdleTime Reason = "idle_time"
	// Quiet: the screen did not change for a fixed window.
	Quiet  Reason = "quiet"
	Exited Reason = "exited"
	// Animating: the program is idle but for a timer that keeps redrawing.
	Animating   Reason = "animating"
	Busy        Reason = "busy"
	UnreadInput Reason = "unread_input"
	Skipped     Reason = "skipped"
)

// Settled is the result of a settle.
type Settled struct {
	Settled bool   `json:"settled"`
	Reason  Reason `json:"reason"`
}

// Summary is what a trace shows.
func (s Settled) Summary() string { return string(s.Reason) }

func because(reason Reason) Settled {
	return Settled{reason == Idle || reason == IdleTime || reason == Quiet || reason == Exited, reason}
}

const (
	// blindWindow is the quiet window where the kernel cannot be asked.
	blindWindow = 300 * time.Millisecond
	// The kernel is polled at a fraction of the time waited so far, within these bounds.
	shortestPoll = 30 * time.Microsecond
	longestPoll  = 3 * time.Millisecond
)

// Settle waits until the program has done what it was doing.
func (s *Session) Settle(ctx context.Context, options Settle) (Settled, error) {
	return s.settle(ctx, options, "", s.frameBeforeInput())
}

// settle waits until the program has reacted to the input that was sent, if any.
func (s *Session) settle(ctx context.Context, options Settle, sent string, before *screen.Frame) (Settled, error) {
	if options.Skip {
		return because(Skipped), nil
	}
	if options.Quiet > 0 {
		return s.settleQuiet(ctx, options.Quiet, options.Limit)
	}
	started := time.Now()
	afterEscape := strings.HasSuffix(sent, "\x1b")
	clock := idleClock{frame: before, afterEscape: afterEscape}
	for {
		now, err := s.observe(options.scope)
		// Without an input of ours, whatever is pending is replies that the program does not want.
		unread := now.pending && sent != ""
		switch {
		case err != nil:
			return Settled{}, err
		case now.view.Exit != nil:
			return because(Exited), nil
		case options.untilRead && !afterEscape && !unread:
			return because(Idle), nil
		case !now.Visible && !unread:
			return s.settleQuiet(ctx, blindWindow, options.Limit-time.Since(started))
		case !now.Asleep || unread:
		default:
			if reason := clock.advance(now.Activity, now.view.Frame, time.Now()); reason != "" {
				s.noteRest(now.view)
				return because(reason), nil
			}
		}
		elapsed := time.Since(started)
		switch {
		case elapsed >= options.Limit && unread:
			return because(UnreadInput), nil
		case elapsed >= options.Limit:
			return because(Busy), nil
		case !sleep(ctx, min(max(elapsed/8, shortestPoll), longestPoll), nil):
			return Settled{}, fault.New(fault.Cancelled, "cancelled while waiting for the program to settle")
		}
	}
}

// AwaitDrawing gives a program that has settled on a blank screen more time, and settles again if it
// draws or ends. Otherwise it returns the earlier result.
func (s *Session) AwaitDrawing(ctx context.Context, limit time.Duration, options Settle, earlier Settled) (Settled, error) {
	drawn := Condition{Awaited: "the program to draw", Check: func(view View) (Verdict, error) {
		return Verdict{Met: strings.Join(view.Lines(), "") != "" || view.Exit != nil}, nil
	}}
	if first, err := s.Until(ctx, drawn, 0); err != nil || first.Met {
		return earlier, err
	}
	if later, err := s.Until(ctx, drawn, limit); err != nil || !later.Met {
		return earlier, err
	}
	return s.Settle(ctx, options)
}

func (s *Session) noteRest(view View) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.restedAt = &view.updates
}

// awaitReady settles before an input too, if the terminal is in line mode and the program has not
// been seen at rest since it last wrote. Ink, for one, draws before it turns raw mode on, and the
// kernel would take a key sent in between as part of a line. The keys that send signals do not wait.
func (s *Session) awaitReady(ctx context.Context, options Settle, data string) error {
	s.mu.Lock()
	rested := s.restedAt != nil && *s.restedAt == s.updates
	s.mu.Unlock()
	if options.Skip || rested || proc.HasSignalKey(data) || !s.process.Mode().LineMode {
		return nil
	}
	_, err := s.Settle(ctx, Settle{Limit: options.Limit})
	return err
}

// observation is the kernel's view of a program, with the screen that goes with it.
type observation struct {
	proc.Activity
	pending bool
	view    View
}

// observe looks in the order that input flows, so that nothing is in flight if all is still: the
// input queue, the processes, the output. Asleep is true only if no output came meanwhile, since
// the reply to it may wake the program.
func (s *Session) observe(scope proc.Scope) (now observation, err error) {
	s.drain(maxBufferedBytes)
	updates, replying := s.progress()
	now.pending = s.process.InputPending()
	now.Activity = s.process.Activity(scope)
	if now.Asleep {
		s.drain(maxBufferedBytes)
	}
	now.view, err = s.View(0)
	now.Asleep = now.Asleep && !replying && now.view.updates == updates && !now.view.unfinished
	return now, err
}

func (s *Session) progress() (updates uint64, replying bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.updates, s.replying
}

func (s *Session) settleQuiet(ctx context.Context, window, limit time.Duration) (Settled, error) {
	outcome, err := s.Until(ctx, Stable(window, Masking(screen.Mask{})), limit)
	switch {
	case err != nil:
		return Settled{}, err
	case outcome.Exit != nil:
		return because(Exited), nil
	case outcome.Met:
		s.noteRest(outcome.View)
		return because(Quiet), nil
	}
	return because(Busy), nil
}

// sleep pauses until the time is up or wake is closed, and reports false if ctx has ended.
func sleep(ctx context.Context, duration time.Duration, wake <-chan struct{}) bool {
	if duration < time.Millisecond {
		proc.Pause(duration)
		return ctx.Err() == nil
	}
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(duration):
	}
	return ctx.Err() == nil
}
