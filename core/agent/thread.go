package agent

import (
	"context"

	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// ThreadState is a conversation's state, with the number of its latest change.
type ThreadState struct {
	// Revision grows with each change of the state.
	Revision int64 `json:"revision"`
	// State is the conversation. Its oldest turns and the middle of a very long text may be left out.
	State thread.State `json:"state"`
}

// Extras is what a conversation's state has of its terminal. The screen itself is left out, because of its size.
type Extras struct {
	// Session is the handle of the agent's session.
	Session int64 `json:"session"`
	// ScreenHash changes whenever the screen does.
	ScreenHash string `json:"screenHash"`
}

// Watch returns the state once its revision is not after, or the program has gone. Without after, it returns at once.
func (a *Agent) Watch(ctx context.Context, after *int64) (ThreadState, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	hasChanged := func() bool { return after == nil || a.revision != *after || a.over }
	err := a.await(ctx, forever, "the thread to change", hasChanged)
	return a.threadState(), err
}

// State returns the conversation as it is now.
func (a *Agent) State() thread.State {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.threadState().State
}

// Revision returns the number of the state's latest change.
func (a *Agent) Revision() int64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.revision
}

func (a *Agent) threadState() ThreadState {
	state := thread.State{
		Messages:  a.conversation.Recent(),
		Queue:     []thread.Queued{},
		Files:     a.conversation.Files,
		Todos:     a.conversation.Todos,
		Title:     a.conversation.Title,
		Status:    thread.Status{Phase: thread.Running},
		Interrupt: a.pending,
		Error:     threadError(a.failure),
		Extras:    Extras{Session: a.handle, ScreenHash: a.view.Hash()},
	}
	for _, queued := range a.queue {
		parts := thread.Text(conversation.Cut(queued.prompt))
		state.Queue = append(state.Queue, thread.Queued{ID: queued.id, Parts: parts})
	}
	if a.isAtRest() {
		state.Status.Phase = thread.Idle
	}
	return ThreadState{Revision: a.revision, State: state}
}

func threadError(failure *fault.Error) *thread.Error {
	if failure == nil {
		return nil
	}
	status, _ := failure.Context["status"].(int) // Only a failure of the model's service has one.
	return &thread.Error{
		Message:   failure.Headline(),
		Code:      string(failure.Code),
		Status:    status,
		Retryable: failure.Retryable,
	}
}
