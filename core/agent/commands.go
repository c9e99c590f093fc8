package agent

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// maxQueued bounds the messages that wait for their turn.
const maxQueued = 1000

// dispatch hands what the commands have changed to the goroutine.
func (a *Agent) dispatch() {
	a.advance()
	a.nudge()
}

// nudge makes the goroutine look. Input that a program does not echo would not wake it.
func (a *Agent) nudge() {
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

func (a *Agent) enqueue(id, prompt string, first bool) (*turn, error) {
	switch {
	case strings.TrimSpace(prompt) == "":
		return nil, fault.New(fault.Validation, "the prompt is empty")
	case a.profile.MaxPromptChars > 0 && utf8.RuneCountInString(prompt) > int(a.profile.MaxPromptChars):
		return nil, fault.New(fault.LimitExceeded, "%s takes prompts of up to %d characters", a.profile.Name, a.profile.MaxPromptChars)
	case a.over:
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
	} else if a.current == nil && !a.over && a.failure != nil && a.failure.Code == fault.UnexpectedDialog {
		a.begin(unpromptedTurn()) // so that a remote client can close a panel
		a.current.cancelled = true
	}
}

func (a *Agent) resume(id string, answer Answer) error {
	if a.pending == nil || a.pending.ID != id {
		return fault.New(fault.InvalidInput, "the interrupt %s no longer waits for an answer, so nothing was typed", fault.Quote(id))
	}
	dialog := a.pending.Value.(*Dialog)
	chosen, err := dialog.resolve(answer, a.profile.Approve)
	switch {
	case err != nil:
		return err
	case dialog.Kind == Input && chosen.option == denial:
		a.cancel(a.current)
	default:
		a.pending, a.answer = nil, &chosen
	}
	a.reported = ""
	return nil
}

// Apply carries out a client's commands in order, and returns the state after them, with the reasons of those that it refused.
func (a *Agent) Apply(commands []thread.Command) (_ ThreadState, refused []*fault.Error) {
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
	return a.threadState(), refused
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

// readAnswer takes true or "approve", false or "deny", or any text, alone or as an object's approved or option.
func readAnswer(value gjson.Result) Answer {
	for _, field := range []string{"approved", "option"} {
		if value.IsObject() && value.Get(field).Exists() {
			value = value.Get(field)
		}
	}
	var answer Answer
	if value.Type == gjson.String {
		answer.Text = &value.Str
	}
	if value.IsBool() || value.Str == "approve" || value.Str == "deny" {
		answer.Approve = new(value.Type == gjson.True || value.Str == "approve")
	}
	return answer
}
