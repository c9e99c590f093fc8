package api

import (
	"path/filepath"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() {
	register("snapshot", "Retry until the screen matches a snapshot file, or write that file.", matchSnapshot)
}

// SnapshotParams are the parameters of snapshot.
type SnapshotParams struct {
	Target
	// Path is the snapshot's file. A session outside any group needs it.
	Path string `json:"path" format:"path" otherwise:"made from the test's name"`
	// Name tells the snapshots of one test apart. It takes the place of Path.
	Name string `json:"name" otherwise:"a number"`
	// Region is the part of the screen to compare.
	Region *param.Region `json:"region" otherwise:"the whole screen"`
	// Locator has the rectangle around its only match compared, wherever that is. It takes the place of Region.
	Locator *param.Locator `json:"locator"`
	// Styles compares colours and attributes too.
	Styles bool `json:"styles"`
	// Mask hides the parts that change from run to run.
	Mask []param.Area `json:"mask"`
	// Update says which files may be written. Without it or a group's, the variable CI decides.
	Update string `json:"update" enum:"none,missing,all" otherwise:"none under CI, and else missing"`
	// UpdateWith is the caller's way to update snapshots, for the advice of a failure. The bindings fill it in.
	UpdateWith string `json:"update_with" listed:"false"`
	Timeout
	Environment
}

// SnapshotResult is the result of snapshot.
type SnapshotResult struct {
	// Path is the snapshot's file.
	Path string `json:"path"`
	// Status says whether the file has matched, was missing, or has been replaced.
	Status string `json:"status" enum:"matched,written,updated"`
}

// Summary is what a trace shows.
func (r *SnapshotResult) Summary() string { return r.Status }

func matchSnapshot(c *call, p *SnapshotParams) (*SnapshotResult, error) {
	var test *testrun.Group
	if c.group != nil {
		test = c.group.Group
	}
	path, err := testrun.SnapshotPath(test, p.Path, p.Name)
	if err != nil {
		return nil, err
	}
	c.client.handles.UsedSnapshots.Add(path)
	c.label = "match the snapshot " + filepath.Base(path)
	update, err := testrun.ChooseUpdateMode(p.Update, test, p.BaseEnv)
	if err != nil {
		return nil, err
	}
	region, err := p.Region.Resolve()
	if err != nil {
		return nil, err
	}
	status, err := testrun.SnapshotCheck{
		Session:    c.Session,
		Path:       path,
		Region:     region,
		Locator:    p.Locator.Resolve(),
		Mask:       param.Mask(p.Mask),
		Styles:     p.Styles,
		Update:     update,
		UpdateWith: p.UpdateWith,
		Timeout:    c.timeout(p.TimeoutMs),
		Mismatch:   c.evidence.SetComparison,
	}.Run(c.ctx)
	if err != nil {
		return nil, err
	}
	return &SnapshotResult{Path: path, Status: status}, nil
}
