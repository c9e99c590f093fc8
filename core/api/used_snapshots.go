package api

import "github.com/tuiharness/tuiharness/core/fault"

func init() {
	register("used_snapshots", "List the snapshot files that have been checked so far.", usedSnapshots)
}

// UsedSnapshotsParams are the parameters of used_snapshots.
type UsedSnapshotsParams struct {
	// Skip is the number of files to leave out at the start, because an earlier call has returned them.
	Skip int `json:"skip" default:"0"`
}

// UsedSnapshotsResult is the result of used_snapshots.
type UsedSnapshotsResult struct {
	// Paths are the files that snapshot calls in this process or daemon have named, in the order of first use.
	Paths []string `json:"paths"`
}

func usedSnapshots(c *call, p *UsedSnapshotsParams) (UsedSnapshotsResult, error) {
	if p.Skip < 0 {
		return UsedSnapshotsResult{}, fault.New(fault.Validation, "skip must not be negative")
	}
	return UsedSnapshotsResult{Paths: c.client.handles.UsedSnapshots.Paths(p.Skip)}, nil
}
