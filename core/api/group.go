package api

import (
	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() {
	register("open_group", "Open a group for the sessions of one test.", openGroup)
	register("lend_group", "Make a shared group's sessions a part of one test, until its group ends.", lendGroup)
}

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
	id := c.client.handles.AddGroup(&registry.Group{Group: opened, Owner: c.client})
	return GroupResult{Group: id}, nil
}

// LendParams are the parameters of lend_group.
type LendParams struct {
	// Group has the sessions that several tests share.
	Group *int64 `json:"group" required:"true"`
	// To is the group of the test, whose trace, snapshot names and report then cover those sessions too.
	To *int64 `json:"to" required:"true"`
}

func lendGroup(c *call, p *LendParams) (struct{}, error) {
	shared, err := c.client.handles.FindGroup(p.Group)
	if err != nil {
		return struct{}{}, err
	}
	test, err := c.client.handles.FindGroup(p.To)
	if err != nil {
		return struct{}{}, err
	}
	return struct{}{}, shared.LendTo(test.Group)
}
