package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// terminal is a session of the table, as the tools know it.
type terminal struct {
	id      string
	handle  int64
	created time.Time
	isAgent bool
	// owner is the client that launched it, and with which it ends.
	owner *sdk.ServerSession
	// shown has, for each client, the rows that a tool returned to it last.
	shown sync.Map
}

// pool is the open sessions, the least recently used first.
type pool struct {
	limit int

	mu        sync.Mutex
	open      []*terminal
	launching int
	// clients are those whose end is awaited.
	clients map[*sdk.ServerSession]bool
}

// reserve takes a place for a session that is about to be launched.
func (p *pool) reserve() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.open)+p.launching >= p.limit {
		return false
	}
	p.launching++
	return true
}

// fill gives a reserved place to a session, or gives it up for nil. It reports whether the session's owner is new.
func (p *pool) fill(t *terminal) (newOwner bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.launching--; t == nil {
		return false
	}
	if p.clients == nil {
		p.clients = map[*sdk.ServerSession]bool{}
	}
	newOwner = !p.clients[t.owner]
	p.open, p.clients[t.owner] = append(p.open, t), true
	return newOwner
}

func (p *pool) all() []*terminal {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.open)
}

func (p *pool) use(id string) (*terminal, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	index := slices.IndexFunc(p.open, func(t *terminal) bool { return t.id == id })
	switch {
	case id == "":
		return nil, say("sessionId must be provided. tui_launch returns it, and tui_list_sessions shows the open ones.")
	case index < 0:
		return nil, say("Session not found: %.100s\nIt may have been closed. tui_list_sessions shows the open ones, and tui_launch starts a new one.", id)
	}
	t := p.open[index]
	p.open = append(slices.Delete(p.open, index, index+1), t)
	return t, nil
}

func (p *pool) useAgent(id string) (*terminal, error) {
	t, err := p.use(id)
	if err == nil && !t.isAgent {
		return nil, say("Session %s holds no conversation. Use the tui_ tools on it, or start the program with agent_start.", id)
	}
	return t, err
}

func (p *pool) remove(t *terminal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open = slices.DeleteFunc(p.open, func(other *terminal) bool { return other == t })
}

func (p *pool) forget(client *sdk.ServerSession) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.clients, client)
	for _, t := range p.open {
		t.shown.Delete(client)
	}
}

// admit puts a new session in its reserved place, and sees to it that it ends with its client.
func (s *Server) admit(t *terminal) {
	if s.pool.fill(t) {
		go func() {
			_ = t.owner.Wait() // how the client left is of no interest
			s.pool.forget(t.owner)
			s.closeAll(func(other *terminal) bool { return other.owner == t.owner })
		}()
	}
}

// Close ends every program.
func (s *Server) Close() { s.closeAll(func(*terminal) bool { return true }) }

func (s *Server) closeAll(chosen func(*terminal) bool) {
	var closing sync.WaitGroup
	for _, t := range s.pool.all() {
		if chosen(t) {
			closing.Go(func() {
				defer s.pool.remove(t)
				_ = s.Table.Call(context.Background(), "close", object{"session": t.handle}, nil) // nobody is left to tell
			})
		}
	}
	closing.Wait()
}

// call runs a method on a session. One that a person has closed in the daemon leaves the pool.
func (r request) call(t *terminal, method string, params object, result any) error {
	params["session"] = t.handle
	err := r.Table.Call(r, method, params, result)
	if err != nil && fault.From(err).Code == fault.SessionNotFound {
		r.pool.remove(t)
		_, err = r.pool.use(t.id)
	}
	return err
}

type listed struct {
	*terminal
	api.SessionInfo
}

// list describes the pool, and drops from it what a person has closed in the daemon.
func (r request) list() (open []listed, err error) {
	terminals := r.pool.all()
	var table api.ListResult
	if err := r.Table.Call(r, "list", object{}, &table); err != nil {
		return nil, err
	}
	for _, t := range terminals {
		if index := slices.IndexFunc(table.Sessions, func(info api.SessionInfo) bool { return info.Session == t.handle }); index >= 0 {
			open = append(open, listed{t, table.Sessions[index]})
		} else {
			r.pool.remove(t)
		}
	}
	return open, nil
}

func commandLine(info api.SessionInfo) string {
	return strings.Join(append([]string{info.Command}, info.Args...), " ")
}

// reserve takes a place in the pool, or says which session to close for one.
func (r request) reserve() error {
	if r.pool.reserve() {
		return nil
	}
	open, err := r.list()
	if err != nil || r.pool.reserve() {
		return err
	}
	advice := "Try again when the launches in progress have returned."
	if index := slices.IndexFunc(open, func(each listed) bool { return each.Exit != nil }); index >= 0 {
		advice = fmt.Sprintf("Call tui_close on %s (%s), whose program has ended.", open[index].id, commandLine(open[index].SessionInfo))
	} else if len(open) > 0 {
		advice = fmt.Sprintf("Call tui_close on one that you no longer need. The least recently used is %s (%s).", open[0].id, commandLine(open[0].SessionInfo))
	}
	return say("Maximum number of concurrent sessions (%d) reached. %s", r.pool.limit, advice)
}
