package api

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// Registry holds the open sessions by handle. Handles count up from 1 and are never reused.
type Registry struct {
	environ func() []string
	// focused is the session that agentInput goes to by default, or 0.
	focused atomic.Int64

	mu          sync.Mutex
	lastID      int64
	entries     map[int64]*entry
	lastGroupID int64
	groups      map[int64]*group
	lastHeldID  int64
	held        map[int64]held
}

// entry is an open session.
type entry struct {
	id      int64
	session *session.Session
	owner   *Client
	inputs  order
	// inGroup and member are nil for a session outside any group.
	inGroup *group
	member  *member
	// agent is nil unless the session holds a conversation.
	agent *agent.Agent

	// looked is the frame of the latest look for changes.
	looked atomic.Pointer[screen.Frame]

	name           string
	command        []string
	cwd, emulator  string
	theme          *screen.Theme
	defaultTimeout time.Duration
}

// NewRegistry returns an empty registry. environ gives the default base_env, as os.Environ does.
func NewRegistry(environ func() []string) *Registry {
	return &Registry{environ: environ, entries: map[int64]*entry{}, groups: map[int64]*group{}, held: map[int64]held{}}
}

// Client is one caller. It may use any session of its registry, and owns those that it spawns.
type Client struct{ registry *Registry }

// NewClient returns a client that owns no session yet.
func (r *Registry) NewClient() *Client { return &Client{r} }

// add gives a new session its handle. A restored one keeps its own.
func (r *Registry) add(e *entry) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.checkNameLocked(e.name); err != nil {
		return err
	}
	e.id = cmp.Or(e.id, r.lastID+1)
	r.lastID, r.entries[e.id] = max(r.lastID, e.id), e
	if e.agent != nil {
		e.agent.Start(e.session, e.id)
	}
	return nil
}

// nameForm takes a UUID too, but no number, which would be a handle.
var nameForm = regexp.MustCompile(`^(\d[\d.:-]*)?[\pL_][\pL\pN_.:-]*$|^\d+-[\d-]+$`)

const maxNameBytes = 256

func (r *Registry) checkName(name string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.checkNameLocked(name)
}

func (r *Registry) checkNameLocked(name string) error {
	if name != "" && (!nameForm.MatchString(name) || len(name) > maxNameBytes) {
		return fault.New(fault.Validation, `the name %s must be up to %d letters, digits, "_", ".", ":" and "-", and not a number`, fault.Quote(name), maxNameBytes)
	}
	for _, other := range r.entries {
		if name != "" && other.name == name {
			return fault.New(fault.Validation, "session %d already has the name %q", other.id, name).Suggest("Close it, or choose another name.")
		}
	}
	return nil
}

func (r *Registry) find(id int64) (*entry, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e, ok := r.entries[id]; ok {
		return e, nil
	}
	if id > 0 && id <= r.lastID {
		return nil, fault.New(fault.SessionNotFound, "session %d is closed", id).With("session", id)
	}
	return nil, fault.New(fault.SessionNotFound, "there is no session %d", id).
		Suggest("Use the handle that spawn returned; list shows the open ones.").With("session", id)
}

func (r *Registry) remove(e *entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.entries, e.id)
}

// all returns the open sessions, oldest first.
func (r *Registry) all() []*entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	var entries []*entry
	for _, id := range slices.Sorted(maps.Keys(r.entries)) {
		entries = append(entries, r.entries[id])
	}
	return entries
}
