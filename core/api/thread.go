package api

import (
	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// StateParams are the parameters of thread_state.
type StateParams struct {
	Target
	// After is the revision that the caller has. Without it, the call returns at once.
	After *int64 `json:"after"`
}

// ThreadState is the result of thread_state.
type ThreadState = agent.ThreadState

func threadState(c *call, p *StateParams) (ThreadState, error) { return c.agent.Watch(c.ctx, p.After) }

// CommandsParams are the parameters of thread_send.
type CommandsParams struct {
	Target
	Commands []JSON `json:"commands"`
}

// Applied is the result of thread_send.
type Applied struct {
	ThreadState
	// Refused says why some commands had no effect. The others have had theirs.
	Refused []*fault.Error `json:"refused"`
}

// sendCommands applies none of a batch that has a malformed command.
func sendCommands(c *call, p *CommandsParams) (_ *Applied, err error) {
	commands := make([]thread.Command, len(p.Commands))
	for index, raw := range p.Commands {
		if commands[index], err = thread.ReadCommand(raw); err != nil {
			return nil, err
		}
	}
	state, refused := c.agent.Apply(commands)
	return &Applied{state, refused}, nil
}
