package api

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() { register("open_group", "Open a group for the sessions of one test.", openGroup) }

// GroupParams are the parameters of open_group.
type GroupParams struct {
	// Name is the test's name, from which its snapshots and its trace get theirs.
	Name string `json:"name"`
	// SnapshotDir is the directory of the test's snapshots. Without it, each snapshot needs a path.
	SnapshotDir string `json:"snapshot_dir" format:"path"`
	// Update is the default update mode of the group's snapshots.
	Update string `json:"update" enum:"none,missing,all" otherwise:"as for snapshot"`
}

// GroupResult is the result of open_group.
type GroupResult struct {
	// Group is the handle for spawn, agent_launch, report and close_all.
	Group int64 `json:"group"`
}

// group is an open test run.
type group struct {
	*testrun.Group
	owner *Client
}

func openGroup(c *call, p *GroupParams) (GroupResult, error) {
	opened, err := testrun.NewGroup(p.Name, p.SnapshotDir, p.Update)
	if err != nil {
		return GroupResult{}, err
	}
	return GroupResult{Group: c.client.registry.addGroup(&group{Group: opened, owner: c.client})}, nil
}

func (r *Registry) addGroup(g *group) int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastGroupID++
	r.groups[r.lastGroupID] = g
	return r.lastGroupID
}

// findGroup returns nil for an absent handle.
func (r *Registry) findGroup(id *int64) (*group, error) {
	if id == nil {
		return nil, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if g, ok := r.groups[*id]; ok {
		return g, nil
	}
	return nil, fault.New(fault.Validation, "there is no open group %d", *id).
		Suggest("A test's fixture cannot be used after the test has ended.")
}

// removeGroups ends the handles of the chosen groups, and returns those groups.
func (r *Registry) removeGroups(chosen func(*group) bool) []*group {
	r.mu.Lock()
	defer r.mu.Unlock()
	var removed []*group
	for id, g := range r.groups {
		if chosen(g) {
			removed = append(removed, g)
			delete(r.groups, id)
		}
	}
	return removed
}
