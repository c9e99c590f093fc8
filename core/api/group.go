package api

import (
	"path/filepath"
	"strconv"
	"sync"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
)

// GroupParams are the parameters of open_group.
type GroupParams struct {
	// Name, the test's, names the group's snapshots.
	Name        string `json:"name"`
	SnapshotDir string `json:"snapshot_dir"`
	// Update is the default for the group's snapshots.
	Update string `json:"update"`
}

// GroupResult is the result of open_group.
type GroupResult struct {
	Group int64 `json:"group"`
}

// group is the sessions of one test. It traces their calls, names their snapshots, and closes them together.
type group struct {
	GroupParams
	owner *Client

	mu         sync.Mutex
	snapshots  int
	secrets    []string
	workspaces []*agent.Workspace
	trace
}

func openGroup(c *call, p *GroupParams) (GroupResult, error) {
	if p.Update != "" {
		if _, err := fault.LookUp(updatePolicies, "update mode", p.Update); err != nil {
			return GroupResult{}, err
		}
	}
	r := c.client.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastGroupID++
	r.groups[r.lastGroupID] = &group{GroupParams: *p, owner: c.client}
	return GroupResult{r.lastGroupID}, nil
}

// findGroup returns nil for nil.
func (r *Registry) findGroup(id *int64) (*group, error) {
	if id == nil {
		return nil, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if g, ok := r.groups[*id]; ok {
		return g, nil
	}
	return nil, fault.New(fault.Validation, "there is no open group %d", *id).Suggest("A test's fixture cannot be used after the test has ended.")
}

func (r *Registry) endGroups(chosen func(*group) bool) (ended []*group) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, g := range r.groups {
		if chosen(g) {
			ended = append(ended, g)
			delete(r.groups, id)
		}
	}
	return ended
}

// adopt leaves a workspace until the group ends, when it is known whether the test has failed.
func (g *group) adopt(w *agent.Workspace) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.workspaces = append(g.workspaces, w)
}

func (g *group) removeWorkspaces() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, w := range g.workspaces {
		w.Remove()
	}
}

// snapshotPath numbers the snapshots that have no name, from the second on.
func (g *group) snapshotPath(name string) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	suffix := ""
	if name != "" {
		suffix = "--" + fileName(name)
	} else if g.snapshots++; g.snapshots > 1 {
		suffix = "--" + strconv.Itoa(g.snapshots)
	}
	return filepath.Join(g.SnapshotDir, fileName(g.Name)+suffix+".txt")
}
