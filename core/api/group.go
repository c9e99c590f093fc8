package api

import (
	"github.com/tuiharness/tuiharness/core/api/registry"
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

func openGroup(c *call, p *GroupParams) (GroupResult, error) {
	opened, err := testrun.NewGroup(p.Name, p.SnapshotDir, p.Update)
	if err != nil {
		return GroupResult{}, err
	}
	return GroupResult{Group: c.client.handles.AddGroup(&registry.Group{Group: opened, Owner: c.client})}, nil
}
