package api

import (
	"encoding/json"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/core/thread/client"
)

func init() { register("harness_step", "Take a thread client's loop through one event.", stepHarness) }

// HarnessParams are the parameters of harness_step. The core keeps nothing between two steps, so a
// client that is never disposed of leaks nothing.
type HarnessParams struct {
	// Loop is what the previous step returned under that name.
	Loop JSON `json:"loop"`
	// State is that of the latest snapshot or, for the event "state", the new one.
	State JSON `json:"state"`
	// Event is what has happened.
	Event string `json:"event" enum:"open,command,resume,tick,state,end,stop,dispose" required:"true"`
	// Command is the one to send, for the event "command".
	Command JSON `json:"command"`
	// Request is the number of the request that has brought a state or has ended.
	Request int `json:"request"`
	// Failure is the message of a request that has ended in an error.
	Failure string `json:"failure"`
}

// HarnessResult is the result of harness_step.
type HarnessResult struct {
	// Loop is for the next step, and means nothing to the caller.
	Loop JSON `json:"loop"`
	thread.Effects
	// Snapshot is what the client shows. It is there only if it has changed.
	Snapshot json.RawMessage `json:"snapshot,omitzero"`
}

// maxLoopBytes leaves room in a request for the steps that follow, so that the one that ends a request cannot fail.
const maxLoopBytes = MaxRequestBytes - 1<<20

func stepHarness(_ *call, p *HarnessParams) (HarnessResult, error) {
	addsData := p.Event == client.StateEvent || p.Event == client.CommandEvent
	if addsData && len(p.State)+len(p.Loop)+len(p.Command) > maxLoopBytes {
		const problem = "the state and the unconfirmed commands are larger than %d bytes"
		return HarnessResult{}, fault.New(fault.LimitExceeded, problem, maxLoopBytes)
	}
	event := client.Event{Kind: p.Event, Command: json.RawMessage(p.Command), Request: p.Request, Failure: p.Failure}
	outcome, err := client.Step(json.RawMessage(p.Loop), json.RawMessage(p.State), event)
	return HarnessResult{Loop: JSON(outcome.Loop), Effects: outcome.Effects, Snapshot: outcome.Snapshot}, err
}
