package api

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/testrun"
)

// Registry holds the open sessions, groups and other resources by handle. Each kind's handles count up from
// 1, and are never reused.
type Registry struct {
	// environ may be called only by Environment.inherit.
	environ func() []string
	// focused is the session that agentInput goes to by default, or 0.
	focused atomic.Int64

	mu             sync.Mutex
	lastID         int64
	entries        map[int64]*entry
	lastGroupID    int64
	groups         map[int64]*group
	lastResourceID int64
	resources      map[int64]ownedResource
}

// NewRegistry returns an empty registry. environ gives the default base_env, as os.Environ does. It is called
// only on the goroutine that makes a request.
func NewRegistry(environ func() []string) *Registry {
	return &Registry{
		environ:   environ,
		entries:   map[int64]*entry{},
		groups:    map[int64]*group{},
		resources: map[int64]ownedResource{},
	}
}

// entry is an open session.
type entry struct {
	id      int64
	session *session.Session
	owner   *Client
	inputs  inputQueue
	// inGroup and member are nil for a session outside any group.
	inGroup *group
	member  *testrun.Member
	// agent is nil unless the session holds a conversation.
	agent *agent.Agent
	// diffBase is the frame that the latest look in the format diff has reported.
	diffBase atomic.Pointer[screen.Frame]

	name string
	// command is the program with its arguments.
	command        []string
	cwd            string
	emulator       string
	theme          *screen.Theme
	defaultTimeout time.Duration
}

func (e *entry) requireAgent() error {
	if e.agent == nil {
		return fault.New(fault.Validation, "session %d holds no conversation", e.id).
			Suggest("Start the program with agent_launch.")
	}
	return nil
}

// add gives a new session its handle. A restored one keeps the handle that it has.
func (r *Registry) add(e *entry) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.checkNameLocked(e.name); err != nil {
		return err
	}
	if e.id == 0 {
		e.id = r.lastID + 1
	}
	r.lastID = max(r.lastID, e.id)
	r.entries[e.id] = e
	if e.agent != nil {
		e.agent.Start(e.session, e.id)
	}
	return nil
}

// Reserve keeps the handles up to id from being given out.
func (r *Registry) Reserve(id int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID = max(r.lastID, id)
}

func (r *Registry) remove(e *entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.entries, e.id)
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
		Suggest("Use the handle that spawn returned; list shows the open ones.").
		With("session", id)
}

// findByName also takes a handle in decimal, which no name can be.
func (r *Registry) findByName(name string) (*entry, error) {
	if id, err := strconv.ParseInt(name, 10, 64); err == nil {
		return r.find(id)
	}
	var names []string
	for _, e := range r.all() {
		if e.name == "" {
			continue
		}
		if e.name == name {
			return e, nil
		}
		names = append(names, e.name)
	}
	return nil, fault.Unknown(fault.SessionNotFound, "session", name, names)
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

// nameForm takes a UUID too, but no number, which would be a handle.
var nameForm = regexp.MustCompile(`^(\d[\d.:-]*)?[\pL_][\pL\pN_.:-]*$|^\d+-[\d-]+$`)

const maxNameBytes = 256

// checkName refuses a name that is malformed or taken, before a program is started for it.
func (r *Registry) checkName(name string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.checkNameLocked(name)
}

func (r *Registry) checkNameLocked(name string) error {
	if name == "" {
		return nil
	}
	if !nameForm.MatchString(name) || len(name) > maxNameBytes {
		return fault.New(fault.Validation,
			`the name %s must be up to %d letters, digits, "_", ".", ":" and "-", and not a number`,
			fault.Quote(name), maxNameBytes)
	}
	for _, other := range r.entries {
		if other.name == name {
			return fault.New(fault.Validation, "session %d already has the name %q", other.id, name).
				Suggest("Close it, or choose another name.")
		}
	}
	return nil
}
