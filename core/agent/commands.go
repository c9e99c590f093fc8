package agent

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// maxQueued bounds the messages that wait for their turn.
const maxQueued = 1000

// dispatch hands what the commands have changed to the goroutine.
func (a *Agent) dispatch() {
	a.advance()
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

func (a *Agent) enqueue(id, prompt string, first bool) (*turn, error) {
	switch {
	case strings.TrimSpace(prompt) == "":
		return nil, fault.New(fault.Validation, "the prompt is empty")
	case a.ctx.Err() != nil:
		return nil, copyOf(a.failure)
	case len(a.queue) == maxQueued:
		return nil, fault.New(fault.LimitExceeded, "%d messages are queued already", maxQueued)
	}
	t, place := &turn{id: id, prompt: prompt}, len(a.queue)
	if first {
		place = 0
	}
	a.queue, a.sent[id] = slices.Insert(a.queue, place, t), true
	return t, nil
}

// unqueue returns nil for a message that is not in the queue.
func (a *Agent) unqueue(id string) *turn {
	index := slices.IndexFunc(a.queue, func(t *turn) bool { return t.id == id })
	if index < 0 {
		return nil
	}
	t := a.queue[index]
	a.queue = slices.Delete(a.queue, index, index+1)
	a.publish()
	return t
}

func (a *Agent) cancel(t *turn) {
	if t != nil && t == a.current {
		t.cancelled, a.pending = true, nil
	}
}

func (a *Agent) resume(id string, answer Answer) error {
	if a.pending == nil || a.pending.ID != id {
		return fault.New(fault.InvalidInput, "the interrupt %s no longer waits for an answer, so nothing was typed", fault.Quote(id))
	}
	option, err := a.pending.Value.(*Dialog).resolve(answer, a.profile.Approve)
	if err == nil {
		a.pending, a.answer, a.reported = nil, &option, ""
	}
	return err
}

// Apply carries out a client's commands in order, and returns the state after them, with the reasons of those that it refused.
func (a *Agent) Apply(commands []thread.Command) (_ Snapshot, refused []*fault.Error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	// A cancel is for the turn that ran when the batch came, not for one that the batch starts.
	running, refused := a.current, []*fault.Error{}
	for _, command := range commands {
		if err := a.apply(command, running); err != nil {
			refused = append(refused, fault.From(err))
		}
	}
	if len(commands) > 0 {
		a.dispatch()
	}
	return a.snapshot(), refused
}

func (a *Agent) apply(command thread.Command, running *turn) (err error) {
	switch command.Type {
	case thread.SendMessage:
		if slices.ContainsFunc(command.Parts, func(part thread.Part) bool { return part.Type != thread.TextPart }) {
			return fault.New(fault.InvalidInput, "a terminal takes only text, so the message %s was not sent", fault.Quote(command.ID))
		}
		if !a.sent[command.ID] && !a.main.has(command.ID) {
			_, err = a.enqueue(command.ID, thread.TextOf(command.Parts), command.Behavior == thread.Steer)
		}
	case thread.Resume:
		err = a.resume(command.InterruptID, readAnswer(gjson.ParseBytes(command.Value)))
	case thread.Cancel:
		a.cancel(running)
	case thread.CancelQueued:
		if t := a.unqueue(command.ID); t != nil {
			t.ended, t.failure = true, fault.New(fault.Cancelled, "the prompt was taken out of the queue")
		}
	case thread.SendNow:
		if t := a.unqueue(command.ID); t != nil {
			a.queue = slices.Insert(a.queue, 0, t)
		}
	default:
		err = fault.New(fault.InvalidInput, "a terminal has no use for the command %s", fault.Quote(command.Type))
	}
	return err
}

// readAnswer takes true or "approve", false or "deny", or an option's label, alone or as an object's approved or option.
// Anything else is a label that no option has.
func readAnswer(value gjson.Result) Answer {
	for _, field := range []string{"approved", "option"} {
		if value.IsObject() && value.Get(field).Exists() {
			value = value.Get(field)
		}
	}
	switch {
	case value.IsBool() || value.Str == "approve" || value.Str == "deny":
		return Answer{Approve: value.Type == gjson.True || value.Str == "approve"}
	case value.Str != "":
		return Answer{Option: value.Str}
	}
	return Answer{Option: "\x00"}
}

// Snapshot is the thread's state, with the number of its change.
type Snapshot struct {
	Revision int64        `json:"revision"`
	State    thread.State `json:"state"`
}

// Watch returns the state once its revision is not after, or the program has gone. Without after, it returns at once.
func (a *Agent) Watch(ctx context.Context, after *int64) (Snapshot, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	err := a.await(ctx, forever, "the thread to change", func() bool { return after == nil || a.revision != *after || a.ctx.Err() != nil && a.failure != nil })
	return a.snapshot(), err
}

// Extras is what the thread's state has of its terminal. The screen stays out, since clients upload the whole state.
type Extras struct {
	Session    int64  `json:"session"`
	ScreenHash string `json:"screenHash"`
}

func (a *Agent) snapshot() Snapshot {
	c := a.main.conversation
	state := thread.State{
		Messages: slices.Clone(c.messages), Queue: []thread.Queued{}, Files: c.files, Todos: c.todos, Title: c.title,
		Status: thread.Status{Phase: thread.Idle}, Interrupt: a.pending, Extras: Extras{a.handle, a.view.Hash()},
	}
	for _, t := range a.queue {
		state.Queue = append(state.Queue, thread.Queued{ID: t.id, Parts: thread.Text(t.prompt)})
	}
	if a.isRunning() {
		state.Status.Phase = thread.Running
	}
	if a.failure != nil {
		state.Error = &thread.Error{Message: a.failure.Headline(), Code: string(a.failure.Code)}
	}
	return Snapshot{a.revision, state}
}
