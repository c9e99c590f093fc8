package registry

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
)

// DefaultGrace stands for each session's own grace, which is usualGrace unless an agent's profile has another.
const (
	DefaultGrace time.Duration = -1
	usualGrace                 = time.Second
)

// Close ends a session's program and its handle. It takes a bounded time and cannot be cancelled, because a
// half-closed session would have no owner.
func (r *Registry) Close(e *Entry, signal proc.Signal, grace time.Duration) (session.View, error) {
	e = r.beginClosing(e)
	defer r.remove(e)
	return e.End(signal, grace)
}

// Discard kills a session whose start has failed. The caller reports that failure, so any here is dropped.
func (r *Registry) Discard(e *Entry) { _, _ = r.Close(e, proc.Kill, 0) }

// Selector chooses sessions and groups by their owner and their group, which is nil for a session outside any.
type Selector func(owner Owner, g *Group) bool

// CloseEach ends the chosen groups, closes the chosen sessions at the same time, and counts those.
func (r *Registry) CloseEach(chosen Selector, signal proc.Signal, grace time.Duration) (int, error) {
	groups := r.removeGroups(func(g *Group) bool { return chosen(g.Owner, g) })
	closed, err := r.CloseSessions(chosen, signal, grace)
	for _, g := range groups {
		r.ReleaseResources(g)
		g.End()
	}
	return closed, err
}

// CloseSessions is CloseEach for the sessions alone. Their groups stay open.
func (r *Registry) CloseSessions(chosen Selector, signal proc.Signal, grace time.Duration) (int, error) {
	entries := slices.DeleteFunc(r.All(), func(e *Entry) bool { return !chosen(e.Owner, e.InGroup) })
	failures := make([]error, len(entries))
	var closing sync.WaitGroup
	for index, e := range entries {
		closing.Go(func() {
			defer fault.Recover(func(failure *fault.Error) { failures[index] = failure })
			_, failures[index] = r.Close(e, signal, grace)
		})
	}
	closing.Wait()
	return len(entries), cmp.Or(failures...)
}

// HandOver waits until the successor of an agent that has ended is ready, and then gives it that agent's handle. If the
// successor fails to start, the old entry keeps the handle. The other entry is ended, and the workspace is kept.
func (r *Registry) HandOver(ended, successor *Entry, awaitReady func() error) error {
	successor.startAgent(ended.ID)
	err := awaitReady()
	if err == nil {
		err = r.Replace(ended, successor)
	}
	dropped := ended
	if err != nil {
		dropped = successor
	}
	_, _ = dropped.endProgram(proc.Kill, 0) // Its failure would hide the result of the start.
	return err
}
