package api

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
)

func init() {
	register("restart", "End the program, and start it again in a blank terminal with the same handle.", restart,
		ordered)
}

// RestartParams are the parameters of restart.
type RestartParams struct {
	Target
	Ending
}

func restart(c *call, p *RestartParams) (*SpawnResult, error) {
	signal, err := proc.ParseSignal(p.Signal)
	if err != nil {
		return nil, err
	}
	old := c.Entry
	original, isSpawned := old.SpawnParams.(*SpawnParams)
	if !isSpawned || old.Agent != nil {
		return nil, fault.New(fault.Validation, "an agent, or a session of an earlier daemon, cannot be restarted").
			Suggest("Close it, and start a new one. An agent that has ended can be resumed.")
	}
	c.label = "restart"
	last, err := old.End(signal, p.grace())
	if err != nil {
		return nil, err
	}

	again := *original
	again.Cwd = old.Cwd
	again.Cols = last.Cols
	again.Rows = len(last.Rows)
	again.Record = "" // Recording again would replace the file of the first run.
	started, err := again.start(old.Owner, old.InGroup, old.Session.Secrets())
	if err != nil {
		return nil, err
	}
	if err := c.client.handles.Replace(old, started); err != nil {
		c.client.handles.Discard(started)
		return nil, err
	}
	c.Entry = started
	return again.awaitStart(c)
}
