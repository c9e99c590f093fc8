package session

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
)

const (
	// stoppedNote is added to every failure that shows the screen of a stopped program.
	stoppedNote = "The program is stopped, as by Ctrl+Z. Use signal with SIGCONT to resume it."
	// stoppedWriteLimit is enough for the terminal's queue to take what it can of an input that nobody reads.
	stoppedWriteLimit = 100 * time.Millisecond
)

// Signal sends a signal to the foreground job, and settles.
func (s *Session) Signal(ctx context.Context, signal proc.Signal, settle Settle) (Settled, error) {
	view, _, err := s.BeginInput(ctx)
	if err != nil {
		return Settled{}, err
	}
	if err := s.process.Signal(signal); err != nil {
		return Settled{}, view.Failure(fault.InvalidInput, "cannot send %s to the foreground job: %v", signal, err).
			Suggest("The job may have just ended, or may belong to another user.")
	}
	return s.Settle(ctx, settle)
}
