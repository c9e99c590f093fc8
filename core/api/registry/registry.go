// Package registry keeps what callers of the method table have open, by handle: sessions, groups and other
// resources. It also orders each session's input, and closes things together.
package registry

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
	"github.com/tuiharness/tuiharness/core/testrun"
)

// Registry holds the open sessions, groups and other resources by handle. Each kind's handles count up from
// 1, or from where StartAfter says, and are never reused.
type Registry struct {
	// Focused is the session that agentInput goes to by default, or 0.
	Focused atomic.Int64
	// UsedSnapshots has the files that the snapshot method has been asked for.
	UsedSnapshots testrun.Usage

	mu sync.Mutex
	// lastForeignID ends the handles that belong to other processes.
	lastForeignID  int64
	lastID         int64
	entries        map[int64]*Entry
	lastGroupID    int64
	groups         map[int64]*Group
	lastResourceID int64
	resources      map[int64]ownedResource
}

// New returns an empty registry.
func New() *Registry {
	return &Registry{
		entries:   map[int64]*Entry{},
		groups:    map[int64]*Group{},
		resources: map[int64]ownedResource{},
	}
}

// Owner is whoever has opened something. The registry only compares owners.
type Owner any

// Entry is an open session.
type Entry struct {
	ID      int64
	Session *session.Session
	Shell   *shell.Shell
	Owner   Owner
	Inputs  InputQueue
	// Keyboard may be used only by the call whose turn it is in Inputs.
	Keyboard input.Keyboard
	Unread   *transcript.Unread
	// SpawnParams has what the session was started with, for a restart. It is nil for a restored session.
	SpawnParams any
	// InGroup and Member are nil for a session outside any group.
	InGroup *Group
	Member  *testrun.Member
	// Agent is nil unless the session holds a conversation.
	Agent *agent.Agent
	// DiffBase is the frame that the latest look in the format diff has reported.
	DiffBase atomic.Pointer[screen.Frame]
	Crashes  testrun.CrashGuard

	Name string
	// Command is the program with its arguments.
	Command        []string
	Cwd            string
	Emulator       string
	Theme          *screen.Theme
	DefaultTimeout time.Duration
	// Scrollback is how many rows of history the terminal keeps.
	Scrollback int

	// isClosing is guarded by the registry's lock.
	isClosing bool
}

// RequireAgent refuses a session that holds no conversation.
func (e *Entry) RequireAgent() error {
	if e.Agent == nil {
		return fault.New(fault.Validation, "session %d holds no conversation", e.ID).
			Suggest("Launch the program as an agent. The profile repl suits any program with a prompt.")
	}
	return nil
}

// Add gives a new session its handle. A restored one keeps the handle that it has.
func (r *Registry) Add(e *Entry) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.checkNameLocked(e.Name); err != nil {
		return err
	}
	if e.ID == 0 {
		e.ID = r.lastID + 1
	}
	r.lastID = max(r.lastID, e.ID)
	r.entries[e.ID] = e
	if e.Agent != nil {
		e.startAgent(e.ID)
	}
	if e.Agent != nil && e.Member != nil {
		e.Member.FollowAgent(e.Agent.Profile().Name, e.Agent.State)
	}
	return nil
}

func (e *Entry) startAgent(handle int64) {
	e.Agent.Start(adapter.Live{Session: e.Session, Shell: e.Shell}, handle)
}

// Reserve keeps the handles up to id from being given out.
func (r *Registry) Reserve(id int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID = max(r.lastID, id)
}

// StartAfter has a new registry count the handles of each kind from id+1. A forked host still holds its parent's
// handles, and this keeps them from naming anything of its own.
func (r *Registry) StartAfter(id int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastForeignID = id
	r.lastID = id
	r.lastGroupID = id
	r.lastResourceID = id
}

// refuseForeignLocked returns an error for a handle that another process has given out.
func (r *Registry) refuseForeignLocked(kind string, id int64) error {
	if id <= 0 || id > r.lastForeignID {
		return nil
	}
	return fault.New(fault.Forked, "%s %d belongs to another process or Worker", kind, id).
		Suggest("A forked child or a Worker can use only the terminals that it has spawned itself.").
		With(kind, id)
}

func (r *Registry) remove(e *Entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.entries, e.ID)
}

// beginClosing returns the entry that has e's handle now, which a restart may have replaced, and keeps it there.
func (r *Registry) beginClosing(e *Entry) *Entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	current := cmp.Or(r.entries[e.ID], e)
	current.isClosing = true
	return current
}

// Replace gives the handle of one entry to another. It fails if the first has lost it meanwhile.
func (r *Registry) Replace(old, replacement *Entry) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.entries[old.ID] != old || old.isClosing {
		return fault.New(fault.SessionNotFound, "session %d was closed or restarted meanwhile", old.ID)
	}
	replacement.ID = old.ID
	r.entries[old.ID] = replacement
	return nil
}

// Find returns the session with a handle.
func (r *Registry) Find(id int64) (*Entry, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e, ok := r.entries[id]; ok {
		return e, nil
	}
	if err := r.refuseForeignLocked("session", id); err != nil {
		return nil, err
	}
	if id > 0 && id <= r.lastID {
		return nil, fault.New(fault.SessionNotFound, "session %d is closed", id).With("session", id)
	}
	return nil, fault.New(fault.SessionNotFound, "there is no session %d", id).
		Suggest("List the sessions to see which are open.").
		With("session", id)
}

// FindByName returns the session with a name. It also takes a handle in decimal, which no name can be.
func (r *Registry) FindByName(name string) (*Entry, error) {
	if id, err := strconv.ParseInt(name, 10, 64); err == nil {
		return r.Find(id)
	}
	var names []string
	for _, e := range r.All() {
		if e.Name == "" {
			continue
		}
		if e.Name == name {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return nil, fault.Unknown(fault.SessionNotFound, "session", name, names)
}

// All returns the open sessions, oldest first.
func (r *Registry) All() []*Entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	var entries []*Entry
	for _, id := range slices.Sorted(maps.Keys(r.entries)) {
		entries = append(entries, r.entries[id])
	}
	return entries
}

// nameForm takes a UUID too, but no number, which would be a handle.
var nameForm = regexp.MustCompile(`^(\d[\d.:-]*)?[\pL_][\pL\pN_.:-]*$|^\d+-[\d-]+$`)

const maxNameBytes = 256

// CheckName refuses a name that is malformed or taken, before a program is started for it.
func (r *Registry) CheckName(name string) error {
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
		if other.Name == name {
			return fault.New(fault.Validation, "session %d already has the name %q", other.ID, name).
				Suggest("Close it, or choose another name.")
		}
	}
	return nil
}
