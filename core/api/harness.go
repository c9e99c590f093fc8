package api

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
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

// maxHeldBytes leaves room in a request for the steps that follow, so that the one that ends a request cannot fail.
const maxHeldBytes = MaxRequestBytes - 1<<20

type loop struct {
	thread.Loop
	// Shown is the hash of the latest snapshot.
	Shown string `json:"shown"`
}

// HarnessResult is the result of harness_step.
type HarnessResult struct {
	// Loop is for the next step, and means nothing to the caller.
	Loop JSON `json:"loop"`
	thread.Effects
	// Snapshot is what the client shows. It is there only if it has changed.
	Snapshot json.RawMessage `json:"snapshot,omitzero"`
}

func stepHarness(_ *call, p *HarnessParams) (result HarnessResult, err error) {
	l := &loop{}
	defer func() { result.Loop, _ = json.Marshal(l) }() // its commands are valid JSON
	if p.Loop != nil && json.Unmarshal(p.Loop, l) != nil {
		return result, fault.New(fault.Validation, "loop is not what an earlier step returned")
	}
	if (p.Event == "state" || p.Event == "command") && len(p.State)+len(p.Loop)+len(p.Command) > maxHeldBytes {
		return result, fault.New(fault.LimitExceeded, "the state and the unconfirmed commands are larger than %d bytes", maxHeldBytes)
	}
	switch p.Event {
	case "open":
	case "command":
		if _, err := thread.ReadCommand(p.Command); err != nil {
			return result, err
		}
		result.Effects = l.Send(json.RawMessage(p.Command))
	case "resume":
		result.Effects = l.Resume()
	case "tick":
		result.Effects = l.Tick()
	case "state":
		if !l.Receive(p.Request) {
			return result, nil
		}
	case "end":
		result.Effects = l.End(p.Request, p.Failure)
	case "stop":
		result.Effects = l.Stop()
	case "dispose":
		result.Effects = l.Dispose()
	default:
		return result, fault.Unknown(fault.Validation, "event", p.Event, []string{"open", "command", "resume", "tick", "state", "end", "stop", "dispose"})
	}
	snapshot, err := l.Show([]byte(cmp.Or(string(p.State), "null")))
	if err != nil {
		return result, err
	}
	encoded, err := encode(snapshot)
	if hash := fmt.Sprintf("%x", sha256.Sum256(encoded)); hash != l.Shown {
		l.Shown, result.Snapshot = hash, encoded
	}
	return result, err
}
