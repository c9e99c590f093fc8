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

// Close takes a bounded time and cannot be cancelled, because a half-closed session would have no owner.
func (r *Registry) Close(e *Entry, signal proc.Signal, grace time.Duration) (session.View, error) {
	e = r.beginClosing(e)
	defer r.remove(e)
	return e.End(signal, grace)
}

// End ends the session's program, and leaves the session its handle.
func (e *Entry) End(signal proc.Signal, grace time.Duration) (session.View, error) {
	defer e.Shell.Close()
	if e.InGroup != nil {
		e.InGroup.Leave(e.Member)
	}
	if e.Agent != nil {
		defer e.stopAgent()
	}
	last, err := e.Session.Close(signal, grace)
	if e.InGroup != nil {
		e.Member.Ended(last.Exit)
	}
	return last, err
}

// Discard kills a session whose start has failed. That failure is the one to report, so this one's is dropped.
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

// stopAgent follows the end of the session's program. A group removes the workspace itself, once it knows whether
// its test has failed.
func (e *Entry) stopAgent() {
	e.Agent.Stop()
	if e.InGroup == nil {
		e.Agent.Workspace.Remove()
	}
}
