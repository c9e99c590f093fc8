package api

import (
	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

func init() {
	register("thread_state", "Return the conversation, at once or after its next change.", threadState, needsAgent)
	register("thread_send", "Apply a batch of commands to the conversation.", sendCommands, needsAgent)
}

// StateParams are the parameters of thread_state.
type StateParams struct {
	Target
	// After is the revision that the caller has. Without it, the call returns at once.
	After *int64 `json:"after"`
}

// ThreadState is the result of thread_state.
type ThreadState = agent.ThreadState

func threadState(c *call, p *StateParams) (ThreadState, error) { return c.Agent.Watch(c.ctx, p.After) }

// CommandsParams are the parameters of thread_send.
type CommandsParams struct {
	Target
	// Commands are those of the thread protocol. If one is malformed, none is applied.
	Commands []JSON `json:"commands"`
}

// Applied is the result of thread_send.
type Applied struct {
	ThreadState
	// Refused says why some commands had no effect. The others have had theirs.
	Refused []*fault.Error `json:"refused"`
}

func sendCommands(c *call, p *CommandsParams) (*Applied, error) {
	return applyCommands(c.Agent, p.Commands)
}

func applyCommands(conversation *agent.Agent, encoded []JSON) (*Applied, error) {
	commands := make([]thread.Command, len(encoded))
	for index, raw := range encoded {
		command, err := thread.ReceiveCommand(raw)
		if err != nil {
			return nil, err
		}
		commands[index] = command
	}
	state, refused := conversation.Apply(commands)
	return &Applied{ThreadState: state, Refused: refused}, nil
}
