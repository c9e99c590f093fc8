package session

import (
	"context"
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

// ViewPastBlink returns the current view, unless mayBeDark says that something on it may have blinked off. Then it
// waits for a view of which that is not so, for as long as a dark phase of the given length could still end.
func (s *Session) ViewPastBlink(
	ctx context.Context, phase time.Duration, mayBeDark func(*screen.Frame) bool,
) (View, error) {
	view, err := s.View(0)
	if err != nil || !view.IsRunning() || !mayBeDark(view.Frame) {
		return view, err
	}
	now, err := s.observe(proc.WholeTree)
	if err != nil {
		return View{}, err
	}
	if !mayWakeWithin(now.Activity, phase) {
		return now.view, nil
	}
	isLit := Condition{Awaited: "a caret to blink", Check: func(view View) (Verdict, error) {
		return Verdict{Met: !mayBeDark(view.Frame)}, nil
	}}
	// A dark phase has begun with the latest update or before it.
	outcome, err := s.Until(ctx, isLit, phase-s.sinceUpdate())
	return outcome.View, err
}

// mayWakeWithin is false only if the system shows that a program sleeps with no timer as short as the limit.
func mayWakeWithin(activity proc.Activity, limit time.Duration) bool {
	if !activity.Visible || !activity.Asleep || activity.Opaque {
		return true
	}
	return slices.ContainsFunc(activity.Timers, func(timer proc.Timer) bool {
		return timer.Hidden || timer.Timeout <= limit
	})
}

func (s *Session) sinceUpdate() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.updatedAt)
}
