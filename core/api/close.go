package api

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

func init() {
	register("close", "End the program and all of its descendants, and forget the session.", closeSession)
	register("close_all", "Close the sessions of a group, or all that this client has spawned.", closeAll)
}

// Ending says how a program is asked to end.
type Ending struct {
	// Signal asks the program to end. SIGHUP is what a terminal sends when its window is closed, and shells
	// ignore SIGTERM.
	Signal string `json:"signal" default:"SIGHUP"`
	// GraceMs is how long the program has before it is killed.
	GraceMs Millis `json:"grace_ms" default:"1000"`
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
	// Exit is how the program ended.
	Exit *screen.Exit `json:"exit" nullable:"false"`
	// Screen is the last screen.
	Screen *screen.Screen `json:"screen"`
}

func closeSession(c *call, p *CloseParams) (*CloseResult, error) {
	signal, err := proc.ParseSignal(p.Signal)
	if err != nil {
		return nil, err
	}
	c.label = "close"
	if p.Keep && c.agent != nil {
		c.agent.Workspace.Keep()
	}
	view, err := c.client.registry.close(c.entry, signal, time.Duration(p.GraceMs))
	if err != nil {
		return nil, err
	}
	return &CloseResult{Exit: view.Exit, Screen: view.Screen()}, nil
}

// close takes a bounded time and cannot be cancelled, because a half-closed session would have no owner.
func (r *Registry) close(e *entry, signal proc.Signal, grace time.Duration) (session.View, error) {
	defer r.remove(e)
	if e.inGroup != nil {
		e.inGroup.Leave(e.member)
	}
	if e.agent != nil {
		defer e.stopAgent()
	}
	return e.session.Close(signal, grace)
}

// discard kills a session whose start has failed. That failure is the one to report, so this one's is dropped.
func (r *Registry) discard(e *entry) { _, _ = r.close(e, proc.Kill, 0) }

// CloseAllParams are the parameters of close_all.
type CloseAllParams struct {
	// Group narrows the call to one group's sessions, and ends that group.
	Group *int64 `json:"group" otherwise:"all that this client owns"`
	Ending
}

// CloseAllResult is the result of close_all.
type CloseAllResult struct {
	// Closed is the number of sessions that were closed.
	Closed int `json:"closed"`
}

func closeAll(c *call, p *CloseAllParams) (*CloseAllResult, error) {
	registry := c.client.registry
	only, err := registry.findGroup(p.Group)
	if err != nil {
		return nil, err
	}
	signal, err := proc.ParseSignal(p.Signal)
	if err != nil {
		return nil, err
	}
	chosen := func(_ *Client, g *group) bool { return g == only }
	if only == nil {
		c.client.releaseResources()
		chosen = func(owner *Client, _ *group) bool { return owner == c.client }
	}
	closed, err := registry.closeEach(chosen, signal, time.Duration(p.GraceMs))
	return &CloseAllResult{Closed: closed}, err
}

// Leave ends a client's logins, streams and groups, and counts the sessions that were in those groups.
// Its other sessions go on.
func (c *Client) Leave() int {
	c.releaseResources()
	ending := decode.Defaults[Ending]()
	inOwnGroup := func(_ *Client, g *group) bool { return g != nil && g.owner == c }
	// Nobody is left to hear of a failure.
	closed, _ := c.registry.closeEach(inOwnGroup, proc.Signal(ending.Signal), time.Duration(ending.GraceMs))
	return closed
}

// selector chooses sessions and groups by their owner and their group, which is nil for a session outside any.
type selector func(owner *Client, g *group) bool

// closeEach ends the chosen groups, closes the chosen sessions at the same time, and counts those.
func (r *Registry) closeEach(chosen selector, signal proc.Signal, grace time.Duration) (int, error) {
	groups := r.removeGroups(func(g *group) bool { return chosen(g.owner, g) })
	entries := slices.DeleteFunc(r.all(), func(e *entry) bool { return !chosen(e.owner, e.inGroup) })
	failures := make([]error, len(entries))
	var closing sync.WaitGroup
	for index, e := range entries {
		closing.Go(func() {
			defer fault.Recover(func(failure *fault.Error) { failures[index] = failure })
			_, failures[index] = r.close(e, signal, grace)
		})
	}
	closing.Wait()
	for _, g := range groups {
		g.End()
	}
	return len(entries), cmp.Or(failures...)
}
