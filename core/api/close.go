package api

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

const defaultGrace = time.Second

// Ending says how a program is asked to end.
type Ending struct {
	// Signal is SIGHUP by default, as when a terminal's window is closed. Shells ignore SIGTERM.
	Signal string `json:"signal"`
	// GraceMs is how long the program has before it is killed: 1000 by default.
	GraceMs *Millis `json:"grace_ms"`
}

func (e Ending) resolve() (proc.Signal, time.Duration, error) {
	signal, err := proc.ParseSignal(cmp.Or(e.Signal, "SIGHUP"))
	return signal, e.GraceMs.or(defaultGrace), err
}

// CloseParams are the parameters of close.
type CloseParams struct {
	Target
	Ending
	// Keep leaves an agent's workspace.
	Keep bool `json:"keep"`
}

// CloseResult is the result of close.
type CloseResult struct {
	Exit   *screen.Exit   `json:"exit"`
	Screen *screen.Screen `json:"screen"`
}

func closeSession(c *call, p *CloseParams) (*CloseResult, error) {
	signal, grace, err := p.resolve()
	if err != nil {
		return nil, err
	}
	if c.label = "close"; p.Keep && c.agent != nil {
		c.agent.Workspace.Keep()
	}
	view, err := c.client.registry.close(c.entry, signal, grace)
	if err != nil {
		return nil, err
	}
	return &CloseResult{view.Exit, view.Screen()}, nil
}

// close is bounded, and so not cancellable: a half-closed session would have no owner.
func (r *Registry) close(e *entry, signal proc.Signal, grace time.Duration) (session.View, error) {
	defer r.remove(e)
	if e.inGroup != nil {
		e.inGroup.leave(e.member)
	}
	if e.agent != nil {
		defer e.stopAgent()
	}
	return e.session.Close(signal, grace)
}

// CloseAllParams are the parameters of close_all.
type CloseAllParams struct {
	// Group, if set, narrows the call to that group's sessions, and ends the group.
	Group *int64 `json:"group"`
	Ending
}

// CloseAllResult is the result of close_all.
type CloseAllResult struct {
	Closed int `json:"closed"`
}

func closeAll(c *call, p *CloseAllParams) (*CloseAllResult, error) {
	signal, grace, err := p.resolve()
	if err != nil {
		return nil, err
	}
	only, err := c.client.registry.findGroup(p.Group)
	if err != nil {
		return nil, err
	}
	if only == nil {
		c.client.releaseHeld()
	}
	closed, err := c.client.registry.closeEach(signal, grace, func(owner *Client, g *group) bool {
		return only == nil && owner == c.client || only != nil && g == only
	})
	return &CloseAllResult{closed}, err
}

// Leave ends a client's logins, streams and groups, and counts the sessions that were in those. Its others go on.
func (c *Client) Leave() (closed int) {
	c.releaseHeld()
	// Nobody is left to hear of a failure.
	closed, _ = c.registry.closeEach(proc.Hangup, defaultGrace, func(_ *Client, g *group) bool { return g != nil && g.owner == c })
	return closed
}

// closeEach ends the chosen groups and sessions.
func (r *Registry) closeEach(signal proc.Signal, grace time.Duration, chosen func(owner *Client, g *group) bool) (int, error) {
	for _, ended := range r.endGroups(func(g *group) bool { return chosen(g.owner, g) }) {
		defer ended.removeWorkspaces()
	}
	owned := slices.DeleteFunc(r.all(), func(e *entry) bool { return !chosen(e.owner, e.inGroup) })
	failures := make([]error, len(owned))
	var closing sync.WaitGroup
	for index, e := range owned {
		closing.Go(func() {
			defer fault.Recover(func(failure *fault.Error) { failures[index] = failure })
			_, failures[index] = r.close(e, signal, grace)
		})
	}
	closing.Wait()
	return len(owned), cmp.Or(failures...)
}
