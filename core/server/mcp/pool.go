package mcp

import (
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// terminal is a session of the table, as the tools know it. The word "session" would be ambiguous here, because
// MCP uses it for a client's connection.
type terminal struct {
	// id is the sessionId that the model gets, and handle is the table's number for the same session.
	id      string
	handle  int64
	created time.Time
	isAgent bool
	// compact is the form of the screens for which a call asks for none.
	compact bool
	// attach is a command with which a person can watch the session, or "".
	attach string
	// owner is the client that has launched it, and with which it ends.
	owner *sdk.ServerSession
	// lastShown maps each client to the rows that a tool has returned to it last, for changesOnly.
	lastShown sync.Map
}

// pool keeps count of the open terminals. It makes no call of the table.
type pool struct {
	limit int

	mu sync.Mutex
	// open has the least recently used terminal first.
	open []*terminal
	// reserved counts the places of the launches in progress.
	reserved int
	// owners has the connected clients that have launched something.
	owners map[*sdk.ServerSession]bool
}

func newPool(limit int) *pool {
	return &pool{limit: limit, owners: map[*sdk.ServerSession]bool{}}
}

// reserve takes a place for a terminal that is about to be launched, and reports false if there is none. The
// caller then passes the place to add, or gives it back with release.
func (p *pool) reserve() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.open)+p.reserved >= p.limit {
		return false
	}
	p.reserved++
	return true
}

func (p *pool) release() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.reserved--
}

// add puts a terminal in its reserved place, and reports whether it is the first that its owner has launched.
func (p *pool) add(t *terminal) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.reserved--
	p.open = append(p.open, t)
	isFirst := !p.owners[t.owner]
	p.owners[t.owner] = true
	return isFirst
}

func (p *pool) all() []*terminal {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.open)
}

// use returns the terminal with an id, and marks it as the most recently used.
func (p *pool) use(id string) (*terminal, error) {
	if id == "" {
		return nil, toolError(
			"sessionId must be provided. tui_launch returns it, and tui_list_sessions shows the open ones.")
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	index := slices.IndexFunc(p.open, func(t *terminal) bool { return t.id == id })
	if index < 0 {
		return nil, sessionNotFound(id)
	}
	t := p.open[index]
	p.open = append(slices.Delete(p.open, index, index+1), t)
	return t, nil
}

func (p *pool) remove(t *terminal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open = slices.DeleteFunc(p.open, func(other *terminal) bool { return other == t })
}

// forgetClient drops what the pool remembers of a client that has gone.
func (p *pool) forgetClient(client *sdk.ServerSession) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.owners, client)
	for _, t := range p.open {
		t.lastShown.Delete(client)
	}
}
