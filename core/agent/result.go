package agent

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Turn is where a turn stands when a call returns.
type Turn struct {
	// Status says whether the turn has ended and how, or what it waits for. It is "blocked" if a hook has refused
	// the prompt.
	Status string `json:"status" enum:"done,needs_approval,needs_answer,denied,interrupted,running,blocked"`
	// Reply is the assistant's last text in the turn. For a REPL, and for a shell command after "!", it is what the
	// prompt has printed.
	Reply string `json:"reply"`
	// ToolCalls are the calls that the agent has made in the turn, oldest first.
	ToolCalls []ToolCall `json:"tool_calls"`
	// Todos is the agent's current plan.
	Todos []thread.Todo `json:"todos"`
	// Dialog is the question that waits for an answer, or null.
	Dialog *Dialog `json:"dialog"`
	// Screen is the agent's screen at that moment.
	Screen *screen.Screen `json:"screen"`
}

// Summary is what a trace shows.
func (t *Turn) Summary() string { return t.Status }

// ToolCall is a call that an agent has made of one of its tools.
type ToolCall struct {
	// ID is the agent's own identifier of the call.
	ID string `json:"id"`
	// Name is the tool's name.
	Name string `json:"name"`
	// Input holds the call's arguments.
	Input json.RawMessage `json:"input"`
	// Output is the call's result. It is null until there is one.
	Output any `json:"output"`
	// IsError is true if the call has failed, or was denied or interrupted.
	IsError bool `json:"is_error"`
	// Subagent is the work of the subagent that the call has started, or null.
	Subagent *Work `json:"subagent"`
}

// Work is what a subagent was asked, and what it has said and done.
type Work struct {
	// Prompt is the task that the subagent was given.
	Prompt string `json:"prompt"`
	// Reply is the subagent's last text.
	Reply string `json:"reply"`
	// ToolCalls are the calls that the subagent has made, oldest first.
	ToolCalls []ToolCall `json:"tool_calls"`
}

var outcomeStatuses = map[turn.Outcome]string{
	turn.Done:        "done",
	turn.Denied:      "denied",
	turn.Interrupted: "interrupted",
	turn.Blocked:     "blocked",
}

// report returns where a turn stands, and notes which dialog its caller is shown.
func (a *Agent) report(t *turnRecord) (*Turn, error) {
	if t.failure != nil {
		return nil, copyOf(t.failure)
	}
	work := workOf(a.messagesOf(t))
	result := &Turn{Reply: work.Reply, ToolCalls: work.ToolCalls, Todos: a.conversation.Todos, Screen: a.view.Screen()}
	if t.commandOutput != nil {
		result.Reply = *t.commandOutput
	}

	a.reported = ""
	dialogIsForLaterTurn := t.ended && a.ready
	switch {
	case a.pending != nil && !dialogIsForLaterTurn:
		a.reported = a.pending.ID
		result.Dialog = a.pending.Value.(*Dialog)
		result.Status = "needs_answer"
		if result.Dialog.Kind == Permission {
			result.Status = "needs_approval"
		}
	case t.ended:
		result.Status = outcomeStatuses[t.outcome]
	default:
		result.Status = "running"
	}
	return result, nil
}

// messagesOf leaves out the main agent's later turns, but keeps what the turn's subagents have done since its end.
func (a *Agent) messagesOf(t *turnRecord) thread.Transcript[thread.Message] {
	since := slices.Clone(a.conversation.Messages[t.firstMessage:])
	if len(since) > 0 {
		since[0].ParentID = nil
	}
	shown := since.View()
	if t.ended {
		isLater := map[string]bool{}
		for _, message := range a.conversation.Messages[t.endMessage:] {
			isLater[message.ID] = true
		}
		shown.Messages = slices.DeleteFunc(shown.Messages, func(m thread.Message) bool { return isLater[m.ID] })
	}
	return shown
}

func workOf(transcript thread.Transcript[thread.Message]) *Work {
	work := &Work{ToolCalls: []ToolCall{}}
	for _, message := range transcript.Messages {
		for _, part := range message.Parts {
			switch {
			case message.Role == thread.User:
				work.Prompt = cmp.Or(work.Prompt, *part.Text)
			case part.Type == thread.TextPart:
				work.Reply = *part.Text
			case part.Type == thread.ToolPart:
				work.ToolCalls = append(work.ToolCalls, toolCallOf(part, transcript))
			}
		}
	}
	return work
}

func toolCallOf(part thread.Part, in thread.Transcript[thread.Message]) ToolCall {
	call := ToolCall{
		ID:      part.ToolCallID,
		Name:    part.ToolName,
		Input:   part.Input,
		Output:  part.Output,
		IsError: part.IsError,
	}
	if subagent, ok := in.Subagents[part.ToolCallID]; ok {
		call.Subagent = workOf(subagent)
	}
	return call
}
