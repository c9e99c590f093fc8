package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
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
	GraceMs *Millis `json:"grace_ms" otherwise:"1000, or what an agent's profile says"`
}

func (e Ending) grace() time.Duration { return e.GraceMs.Or(registry.DefaultGrace) }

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
	if p.Keep && c.Agent != nil {
		c.Agent.Workspace.Keep()
	}
	view, err := c.client.handles.Close(c.Entry, signal, p.grace())
	if err != nil {
		return nil, err
	}
	return &CloseResult{Exit: view.Exit, Screen: view.Screen()}, nil
}

// CloseAllParams are the parameters of close_all.
type CloseAllParams struct {
	// Group narrows the call to one group's sessions, and ends that group.
	Group *int64 `json:"group" otherwise:"all that this client owns"`
	// KeepGroup leaves the group open, so that report still has its last screens and its trace.
	KeepGroup bool `json:"keep_group"`
	Ending
}

// CloseAllResult is the result of close_all.
type CloseAllResult struct {
	// Closed is the number of sessions that were closed.
	Closed int `json:"closed"`
}

func closeAll(c *call, p *CloseAllParams) (*CloseAllResult, error) {
	handles := c.client.handles
	only, err := handles.FindGroup(p.Group)
	if err != nil {
		return nil, err
	}
	signal, err := proc.ParseSignal(p.Signal)
	if err != nil {
		return nil, err
	}
	chosen := func(_ registry.Owner, g *registry.Group) bool { return g == only }
	if only == nil {
		handles.ReleaseResources(c.client)
		chosen = func(owner registry.Owner, _ *registry.Group) bool { return owner == c.client }
	}
	closeChosen := handles.CloseEach
	if p.KeepGroup {
		closeChosen = handles.CloseSessions
	}
	closed, err := closeChosen(chosen, signal, p.grace())
	return &CloseAllResult{Closed: closed}, err
}

// Leave ends a client's logins, streams and groups, and counts the sessions that were in those groups.
// Its other sessions go on.
func (c *Client) Leave() int {
	c.handles.ReleaseResources(c)
	ending := decode.Defaults[Ending]()
	inOwnGroup := func(_ registry.Owner, g *registry.Group) bool { return g != nil && g.Owner == c }
	// Nobody is left to hear of a failure.
	closed, _ := c.handles.CloseEach(inOwnGroup, proc.Signal(ending.Signal), ending.grace())
	return closed
}
