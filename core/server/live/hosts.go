package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	daemonID = "daemon"
	// listLimit keeps a host that does not answer, such as one that Ctrl+Z has stopped, from hiding the others.
	listLimit = 3 * time.Second
)

// Table is a method table, in this process or in another.
type Table interface {
	// Call decodes the method's result into result.
	Call(ctx context.Context, method string, params map[string]any, result any) error
}

// Connection is the table of another process, as the Go SDK's client has it.
type Connection interface {
	Table
	IsClosed() bool
	Disconnect()
}

// host is a process that holds sessions.
type host struct {
	id, name string
	dial     func() (Connection, error)
	// latest holds the latest connection, or nil. A caller takes it out to check or replace it, so the channel acts
	// as a mutex for which one can give up waiting.
	latest chan Connection
}

func newHost(id, name string, dial func() (Connection, error)) *host {
	h := &host{id: id, name: name, dial: dial, latest: make(chan Connection, 1)}
	h.latest <- nil
	return h
}

// connect returns the host's connection, and makes a new one if that has ended.
func (h *host) connect(ctx context.Context) (Connection, error) {
	var connection Connection
	select {
	case connection = <-h.latest:
	case <-ctx.Done():
		return nil, fault.New(fault.Cancelled, "the call was cancelled")
	}
	if connection != nil && !connection.IsClosed() {
		h.latest <- connection
		return connection, nil
	}
	connection, err := h.dial()
	if err != nil {
		h.latest <- nil
		return nil, err
	}
	h.latest <- connection
	return connection, nil
}

func (h *host) call(ctx context.Context, method string, params object, result any) error {
	connection, err := h.connect(ctx)
	if err != nil {
		return err
	}
	return connection.Call(ctx, method, params, result)
}

func (h *host) disconnect() {
	connection := <-h.latest
	if connection != nil {
		connection.Disconnect()
	}
	h.latest <- nil
}

// listing is a host as the page shows it.
type listing struct {
	ID       string            `json:"id"`
	Name     string            `json:"name"`
	Sessions []api.SessionInfo `json:"sessions"`
	// Problem says why the sessions cannot be listed.
	Problem string `json:"problem,omitzero"`
}

// list returns when ctx ends at the latest, even if the host is still being dialled.
func (h *host) list(ctx context.Context) listing {
	var result api.ListResult
	answered := make(chan error, 1)
	go func() { answered <- h.call(ctx, "list", object{}, &result) }()
	var err error
	select {
	case err = <-answered:
	case <-ctx.Done():
	}

	listed := listing{ID: h.id, Name: h.name, Sessions: []api.SessionInfo{}}
	switch {
	case ctx.Err() != nil:
		listed.Problem = "It does not answer."
	case err == nil:
		listed.Sessions = result.Sessions
	case fault.Is(err, fault.DaemonNotRunning):
		listed.Problem = "It is not running."
	default:
		listed.Problem = fault.From(err).Headline()
	}
	return listed
}

// hosts has the daemon, and the MCP servers that were found last.
type hosts struct {
	Config
	daemon *host

	mu      sync.Mutex
	servers map[string]*host
}

func newHosts(config Config) *hosts {
	return &hosts{Config: config, daemon: newHost(daemonID, "Daemon", config.DialDaemon)}
}

// refresh returns the daemon, and then the MCP servers that share their sessions now.
func (hs *hosts) refresh() []*host {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	all := []*host{hs.daemon}
	gone := hs.servers
	hs.servers = map[string]*host{}
	for _, shared := range findShares(hs.StateDir) {
		found, isKnown := gone[shared.id]
		if !isKnown {
			found = newHost(shared.id, shared.name, func() (Connection, error) { return hs.DialSocket(shared.socket) })
		}
		delete(gone, shared.id)
		hs.servers[shared.id] = found
		all = append(all, found)
	}
	for _, ended := range gone {
		go ended.disconnect()
	}
	return all
}

func (hs *hosts) list(ctx context.Context) []listing {
	ctx, cancel := context.WithTimeout(ctx, listLimit)
	defer cancel()
	all := hs.refresh()
	listings := make([]listing, len(all))
	var asking sync.WaitGroup
	for index, each := range all {
		asking.Go(func() { listings[index] = each.list(ctx) })
	}
	asking.Wait()
	return listings
}

// known returns the hosts that refresh has found last.
func (hs *hosts) known() []*host {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	return append(slices.Collect(maps.Values(hs.servers)), hs.daemon)
}

func (hs *hosts) call(ctx context.Context, id, method string, params object, result any) error {
	for _, each := range hs.known() {
		if each.id == id {
			return each.call(ctx, method, params, result)
		}
	}
	return fault.New(fault.SessionNotFound, "the process that held the session has ended")
}

// disconnect does not wait, since a host may be in the middle of a dial.
func (hs *hosts) disconnect() {
	for _, each := range hs.known() {
		go each.disconnect()
	}
}
