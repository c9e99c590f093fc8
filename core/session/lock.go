package session

import (
	"context"
	"os"
	"time"
)

// timedLock is a mutex that a caller can give up waiting for.
type timedLock chan struct{}

func newTimedLock() timedLock { return make(timedLock, 1) }

func (l timedLock) lock()          { l <- struct{}{} }
func (l timedLock) unlock()        { <-l }
func (l timedLock) isLocked() bool { return len(l) > 0 }

// lockWithin fails with ctx's error or with os.ErrDeadlineExceeded. A free lock is taken even then.
func (l timedLock) lockWithin(ctx context.Context, timeout time.Duration) error {
	select {
	case l <- struct{}{}:
		return nil
	default:
	}
	select {
	case l <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(timeout):
		return os.ErrDeadlineExceeded
	}
}
