// Package registry keeps what callers of the method table have open, by handle: sessions, groups and other
// resources. It also orders each session's input, and closes things together.
package registry

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tuiharness/tuiharness/core/fault"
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
	// lastForeignID is the highest handle that belongs to another process.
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

// beginClosing returns the entry that has e's handle now, which a restart may have replaced. After this, no
// restart can replace it.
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
