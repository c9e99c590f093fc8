package tuiharness

import (
	"context"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Exec runs a line in a shell or REPL, and returns when it has finished or the awaited text is in its output.
// One of WaitGone and WaitStable waits for the screen after that. If that wait fails, the result still says what
// the line did.
func (c *Client) Exec(ctx context.Context, id, line string, options ...Option) (Executed, error) {
	forExec, forWait := splitExecOptions(options)
	afterwards, err := mergeOptions(forWait)
	if err != nil {
		return Executed{}, err
	}
	waitsForGone := afterwards["gone"] != nil
	waitsForStable := afterwards["stable"] != nil
	if waitsForGone && waitsForStable {
		// The daemon would refuse this too, but only after the line has run.
		return Executed{}, fault.New(fault.Validation, "Exec takes WaitGone or WaitStable, not both")
	}
	handle, err := c.Handle(ctx, id)
	if err != nil {
		return Executed{}, err
	}
	id = idOf(handle)

	var executed Executed
	if err := c.callWithOptions(ctx, id, "exec", &executed, Params{"input": line}, forExec); err != nil {
		return Executed{}, err
	}
	if waitsForGone || waitsForStable {
		screen, err := c.Wait(ctx, id, afterwards)
		if err != nil {
			return executed, err
		}
		executed.Screen = screen
	}
	return executed, nil
}

// splitExecOptions divides the options of Exec between the method exec and the wait that may follow it.
func splitExecOptions(options []Option) (forExec, forWait []Option) {
	for _, option := range options {
		for name, value := range option {
			switch name {
			case "text", "regex":
				forExec = append(forExec, Option{"wait_" + name: value})
			case "gone", "stable":
				forWait = append(forWait, Option{name: value})
			case "timeout_ms":
				forExec = append(forExec, Option{name: value})
				forWait = append(forWait, Option{name: value})
			default:
				forExec = append(forExec, Option{name: value})
			}
		}
	}
	return forExec, forWait
}

// Pipeline runs steps in the daemon. A step that fails is in the results, and is not an error.
func (c *Client) Pipeline(ctx context.Context, id string, steps []Step, options ...Option) ([]StepResult, error) {
	var pipeline struct{ Results []StepResult }
	err := c.callWithOptions(ctx, id, "pipeline", &pipeline, Params{"steps": steps}, options)
	return pipeline.Results, err
}
