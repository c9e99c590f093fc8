package registry

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/testrun"
)

// Group is an open test run.
type Group struct {
	*testrun.Group
	Owner Owner
}

// AddGroup gives a group its handle.
func (r *Registry) AddGroup(g *Group) int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastGroupID++
	r.groups[r.lastGroupID] = g
	return r.lastGroupID
}

// FindGroup returns nil for an absent handle.
func (r *Registry) FindGroup(id *int64) (*Group, error) {
	if id == nil {
		return nil, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if g, ok := r.groups[*id]; ok {
		return g, nil
	}
	if err := r.refuseForeignLocked("group", *id); err != nil {
		return nil, err
	}
	return nil, fault.New(fault.Validation, "there is no open group %d", *id).
		Suggest("A test's fixture cannot be used after the test has ended.")
}

// removeGroups ends the handles of the chosen groups, and returns those groups.
func (r *Registry) removeGroups(chosen func(*Group) bool) []*Group {
	r.mu.Lock()
	defer r.mu.Unlock()
	var removed []*Group
	for id, g := range r.groups {
		if chosen(g) {
			removed = append(removed, g)
			delete(r.groups, id)
		}
	}
	return removed
}
