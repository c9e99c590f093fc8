package mcp

import (
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// defaultTurnTimeout is within the minute after which MCP clients give up on a call.
const defaultTurnTimeout = 45 * time.Second

// turnResult is what the agent tools say about a turn.
type turnResult struct {
	Status    string     `json:"status"`
	Reply     string     `json:"reply,omitzero"`
	ToolCalls []toolCall `json:"toolCalls,omitzero"`
	// Dialog is never cut, because it is what the model approves.
	Dialog any `json:"dialog,omitzero"`
}

// turnDeadline returns the time by which all the steps of a tool's call must be done.
func turnDeadline(timeout *api.Millis) time.Time {
	if timeout == nil {
		return time.Now().Add(defaultTurnTimeout)
	}
	return time.Now().Add(time.Duration(*timeout))
}

func msUntil(deadline time.Time) int64 { return max(0, time.Until(deadline).Milliseconds()) }

// awaitTurn waits until the agent is idle or needs an answer. At the deadline, it reports that the turn is running.
func (r request) awaitTurn(t *terminal, deadline time.Time) (turnResult, error) {
	var turn api.Turn
	err := r.call(t, "agent_wait", object{"timeout_ms": msUntil(deadline)}, &turn)
	if fault.Is(err, fault.Timeout) {
		return turnResult{Status: "running"}, nil
	}
	if err != nil {
		return turnResult{}, err
	}
	result := turnResult{
		Status:    turn.Status,
		Reply:     cutMiddle(turn.Reply, maxOutputBytes),
		ToolCalls: summarizeCalls(turn),
	}
	if turn.Dialog != nil { // A nil pointer in an interface would be written as null.
		result.Dialog = turn.Dialog
	}
	return result, nil
}
