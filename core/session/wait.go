package session

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

// MaxDuration bounds every timeout that a caller gives.
const MaxDuration = 7 * 24 * time.Hour

// Condition is something to wait for. One that keeps state serves only one wait.
type Condition struct {
	// Awaited completes the words "waiting for" in a message.
	Awaited string
	// Advice, if set, replaces the usual suggestion of a timeout.
	Advice string
	// Scrollback is how many rows of history Check is shown.
	Scrollback int
	// Check is called at the start, after each update, and when a Verdict asks for it.
	Check func(View) (Verdict, error)
	// isMetByOneLine says that history which has not met the condition need not be checked again.
	isMetByOneLine bool
}

// Verdict is the result of checking a condition once.
type Verdict struct {
	Met bool
	// Match is where the condition is met, if it is about a place on the screen.
	Match *screen.Match
	// Recheck, if set, asks for another check after that time even if nothing is written.
	Recheck time.Duration
	// Found says what there was instead, for a failure's message.
	Found string
}

// Outcome is the last view of a wait, with its verdict.
type Outcome struct {
	View
	Verdict
	Elapsed time.Duration
}

// Wait blocks until the condition holds. It fails at the timeout, or as soon as the program has ended without it
// holding.
func (s *Session) Wait(ctx context.Context, condition Condition, timeout time.Duration) (Outcome, error) {
	outcome, err := s.Until(ctx, condition, timeout)
	if err != nil || outcome.Met {
		return outcome, err
	}
	failure := outcome.Unmet(condition.Awaited, timeout)
	if condition.Advice != "" && outcome.IsRunning() {
		failure.Suggestion = condition.Advice
	}
	return outcome, failure
}

// Unmet returns the error of a wait that has ended without its condition.
func (o Outcome) Unmet(awaited string, timeout time.Duration) *fault.Error {
	details := awaited
	if o.Found != "" {
		details += "\n" + o.Found
	}
	var failure *fault.Error
	if o.Exit != nil {
		failure = o.Failure(fault.SessionExited, "the program %v while waiting for %s", o.Exit, details).
			Suggest("The screen shows its last output.")
	} else {
		failure = o.Failure(fault.Timeout, "timed out after %d ms waiting for %s", timeout.Milliseconds(), details)
	}
	// For a stopped program, the message itself says how to resume it.
	if o.IsRunning() {
		failure.Suggest("Compare the screen with what was awaited. If the program is only slow, raise the timeout.")
	}
	return failure.With("awaited", awaited).With("elapsed_ms", o.Elapsed.Milliseconds())
}

// Until is Wait without an error for a condition that was not met.
func (s *Session) Until(ctx context.Context, condition Condition, timeout time.Duration) (Outcome, error) {
	started := time.Now()
	var spentChecking time.Duration
	var earlier Outcome
	for {
		checkBegan := time.Since(started)
		outcome, err := s.checkAfter(earlier, condition)
		earlier = outcome
		outcome.Elapsed = time.Since(started)
		if err != nil {
			return outcome, err
		}
		if outcome.Met {
			s.syncRecording()
			return outcome, nil
		}
		// Only a check that began after the timeout is the last, so that nothing that came in time is missed.
		if outcome.Exit != nil || checkBegan >= timeout {
			return s.withRecentHistory(outcome, condition), nil
		}
		spentChecking += outcome.Elapsed - checkBegan + wakeCost

		left := timeout - outcome.Elapsed
		rest := min(restAfterChecks(spentChecking, outcome.Elapsed), left)
		if rest >= time.Millisecond {
			_ = sleep(ctx, rest, s.finished) // If ctx has ended, the next sleep says so too.
			left = timeout - time.Since(started)
		}
		if outcome.Recheck > 0 {
			left = min(left, outcome.Recheck)
		}
		if err := sleep(ctx, max(0, left), outcome.updated); err != nil {
			return outcome, fault.New(fault.Cancelled, "cancelled while waiting for %s", condition.Awaited)
		}
	}
}

const (
	// checkShare lets a wait spend one part in this many on checks, so that it does not slow a flood of output down.
	checkShare = 20
	// freeChecks is the time of the first checks, which is not counted, so that a wait reacts at once to an echo.
	freeChecks = 2 * time.Millisecond
	// wakeCost is about what it costs the reading goroutine to wake a wait.
	wakeCost = 50 * time.Microsecond
	// longestRest keeps a costly check from being noticeably late.
	longestRest = 50 * time.Millisecond
)

// restAfterChecks returns how long a wait must ignore updates to keep its checks within their share of its time.
func restAfterChecks(spentChecking, elapsed time.Duration) time.Duration {
	return min((spentChecking-freeChecks)*checkShare-elapsed, longestRest)
}

// echoTime is how long after an input its echo is worth waiting for on the caller's thread.
const echoTime = 200 * time.Microsecond

// Glance checks a condition once. It first reads the output that is there or just about to come, which is quicker
// than waiting for the reading goroutine to wake.
func (s *Session) Glance(condition Condition) (Outcome, error) {
	s.awaitEcho()
	return s.Until(context.Background(), condition, 0)
}

// awaitEcho reads until the latest input has brought some output, or echoTime has passed since. It only yields the
// processor meanwhile, because even the shortest sleep takes longer than an echo.
func (s *Session) awaitEcho() {
	s.drain(readBytes)
	for s.isEchoDue() {
		proc.Pause(0)
		s.drain(readBytes)
	}
}

func (s *Session) isEchoDue() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.revision == s.inputs.latestRevision && time.Since(s.inputs.latestAt) < echoTime
}

// sleep pauses until the time is up, wake is closed or ctx ends, and returns ctx's error.
func sleep(ctx context.Context, duration time.Duration, wake <-chan struct{}) error {
	if duration < time.Millisecond {
		proc.Pause(duration)
		return ctx.Err()
	}
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(duration):
	}
	return ctx.Err()
}
