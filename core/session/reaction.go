package session

import (
	"context"
	"time"
)

// A front end's own thread may send an input without settling, and then settle in two steps: with a glance, and if
// that is not enough, with a wait on another thread. A shell or an editor reacts in less time than it takes to
// switch threads and back.

// glanceTime is how long GlanceAtReaction goes on asking the system.
const glanceTime = 300 * time.Microsecond

// GlanceAtReaction reports whether the program is idle a moment after the latest input.
func (s *Session) GlanceAtReaction(options Settle) (settled Settled, isIdle bool) {
	s.mu.Lock()
	debounce := s.debounce
	s.mu.Unlock()
	if options.Quiet > 0 || debounce > 0 {
		return Settled{}, false
	}
	options.Limit = min(options.Limit, glanceTime)
	settled, err := s.AwaitReaction(context.Background(), options)
	// An error is dropped here, because the wait that follows gets it too.
	return settled, err == nil && settled.Reason == Idle
}

// AwaitReaction settles after the latest input.
func (s *Session) AwaitReaction(ctx context.Context, options Settle) (Settled, error) {
	s.mu.Lock()
	sent := s.inputs.latestEnd
	before := s.beforeInput
	s.mu.Unlock()
	return s.settle(ctx, options, sent, before)
}
