package session

import (
	"context"
	"fmt"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// MaxDuration bounds every timeout that a caller gives.
const MaxDuration = 7 * 24 * time.Hour

// Condition is something to wait for. One that keeps state serves one wait.
type Condition struct {
	// Awaited completes "waiting for".
	Awaited string
	// Scrollback is how many rows of history Check is shown.
	Scrollback int
	// Check is called at the start, after each update, and when a Verdict asks for it.
	Check func(View) (Verdict, error)
}

// Verdict is one look at a condition.
type Verdict struct {
	Met   bool
	Match *screen.Match
	// Recheck, if set, asks for another look after that time even if nothing is written.
	Recheck time.Duration
	// Found says what there was instead, for a failure's message.
	Found string
}

// Outcome is the last look of a wait.
type Outcome struct {
	View
	Verdict
	Elapsed time.Duration
}

// A wait may spend one part in checkShare of its time on checks, so that it does not slow a flood
// of output down. The first ones are free, so that it reacts at once to a key's echo.
const (
	checkShare = 20
	freeChecks = 2 * time.Millisecond
	// wakeCost is about what it costs the reading goroutine to wake a wait.
	wakeCost = 50 * time.Microsecond
	// longestRest keeps a costly check from being noticeably late.
	longestRest = 50 * time.Millisecond
)

// Wait blocks until the condition holds. It fails at the timeout, or as soon as the program has
// ended without it holding.
func (s *Session) Wait(ctx context.Context, condition Condition, timeout time.Duration) (Outcome, error) {
	outcome, err := s.Until(ctx, condition, timeout)
	if err != nil || outcome.Met {
		return outcome, err
	}
	return outcome, outcome.unmet(condition.Awaited, timeout)
}

// echoTime is how long after a write its echo is worth waiting for on the caller's thread.
const echoTime = 100 * time.Microsecond

// Glance checks a condition once. It first reads what output there is, or is just about to come,
// rather than wait for the reading goroutine to wake.
func (s *Session) Glance(condition Condition) (Outcome, error) {
	if left := s.echoDue(); left > 0 {
		s.process.AwaitOutput(left)
	}
	s.drain(readBytes)
	return s.Until(context.Background(), condition, 0)
}

func (s *Session) echoDue() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.updates != s.updatesAtWrite {
		return 0
	}
	return echoTime - time.Since(s.wroteAt)
}

func (o Outcome) unmet(awaited string, timeout time.Duration) *fault.Error {
	var failure *fault.Error
	found := ""
	if o.Found != "" {
		found = "\n" + o.Found
	}
	if o.Exit != nil {
		failure = o.Failure(fault.SessionExited, "the program %v while waiting for %s%s", o.Exit, awaited, found).
			Suggest("The screen shows its last output.")
	} else {
		failure = o.Failure(fault.Timeout, "timed out after %d ms waiting for %s%s", timeout.Milliseconds(), awaited, found).
			Suggest("Compare the screen with what was awaited. If the program is only slow, raise the timeout.")
	}
	return failure.With("awaited", awaited).With("elapsed_ms", o.Elapsed.Milliseconds())
}

// Until is Wait without an error for a condition that was not met.
func (s *Session) Until(ctx context.Context, condition Condition, timeout time.Duration) (outcome Outcome, err error) {
	started := time.Now()
	var spent time.Duration
	for {
		began := time.Since(started)
		if outcome.View, err = s.View(condition.Scrollback); err != nil {
			return outcome, err
		}
		outcome.Verdict, err = condition.Check(outcome.View)
		outcome.Elapsed = time.Since(started)
		if err != nil || outcome.Met || outcome.Exit != nil || began >= timeout {
			return outcome, err
		}
		spent += outcome.Elapsed - began + wakeCost

		left := timeout - outcome.Elapsed
		if rest := min((spent-freeChecks)*checkShare-outcome.Elapsed, longestRest, left); rest >= time.Millisecond {
			sleep(ctx, rest, s.pumped)
			left = timeout - time.Since(started)
		}
		if outcome.Recheck > 0 {
			left = min(left, outcome.Recheck)
		}
		if !sleep(ctx, max(0, left), outcome.updated) {
			return outcome, fault.New(fault.Cancelled, "cancelled while waiting for %s", condition.Awaited)
		}
	}
}

// Failure makes an error that shows the screen and carries it as context.
func (v View) Failure(code fault.Code, format string, args ...any) *fault.Error {
	v = v.Redacted()
	return fault.New(code, "%s\n\n%s", fmt.Sprintf(format, args...), v.Describe()).With("screen", v.Screen())
}
