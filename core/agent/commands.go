package agent

import (
	"slices"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Apply carries out a client's commands in order. It returns the state after them, and the reasons of those that
// it has refused.
func (a *Agent) Apply(commands []thread.Command) (ThreadState, []*fault.Error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	// A cancel is for the turn that ran when the batch came, not for one that the batch starts.
	running := a.current
	refused := []*fault.Error{}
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

func (a *Agent) apply(command thread.Command, running *turnRecord) error {
	switch command.Type {
	case thread.SendMessage:
		return a.acceptMessage(command)
	case thread.AddMessage:
		return a.addMessage(command)
	case thread.Resume:
		return a.resume(command.InterruptID, readAnswer(gjson.ParseBytes(command.Value)))
	case thread.Cancel:
		a.cancel(running)
	case thread.CancelQueued:
		if removed := a.unqueue(command.ID); removed != nil {
			removed.ended = true
			removed.failure = fault.New(fault.Cancelled, "the prompt was taken out of the queue")
		}
	case thread.SendNow:
		if removed := a.unqueue(command.ID); removed != nil {
			a.queue = slices.Insert(a.queue, 0, removed)
		}
	default:
		return fault.New(fault.InvalidInput, "a terminal has no use for the command %s", fault.Quote(command.Type))
	}
	return nil
}

// addMessage takes a message of assistant-ui's runtime, which need not have an id.
func (a *Agent) addMessage(command thread.Command) error {
	if command.Role != thread.User {
		const message = "a terminal takes only a user's messages, so the one with the role %s was not sent"
		return fault.New(fault.InvalidInput, message, fault.Quote(command.Role))
	}
	if command.Replaces != "" {
		const message = "the message %s cannot be edited, because a terminal cannot take back what was typed"
		return fault.New(fault.InvalidInput, message, fault.Quote(command.Replaces))
	}
	if command.ID == "" {
		command.ID = uuid.NewString()
	}
	return a.acceptMessage(command)
}

// acceptMessage ignores a message that it has had before, which a client may send again after a lost connection.
func (a *Agent) acceptMessage(command thread.Command) error {
	if slices.ContainsFunc(command.Parts, func(part thread.Part) bool { return part.Type != thread.TextPart }) {
		const message = "a terminal takes only text, so the message %s was not sent"
		return fault.New(fault.InvalidInput, message, fault.Quote(command.ID))
	}
	if a.accepted[command.ID] || a.conversation.Has(command.ID) {
		return nil
	}
	index := len(a.queue)
	if command.Behavior == thread.Steer {
		index = 0
	}
	_, err := a.enqueue(command.ID, thread.TextOf(command.Parts), index)
	return err
}

// readAnswer takes true or "approve", false or "deny", any text or a list of texts. The value may stand alone, or be
// an object's approved, option or options. Such an object may also have a text of the user's own.
func readAnswer(value gjson.Result) Answer {
	var answer Answer
	if text := value.Get("text"); value.IsObject() && text.Type == gjson.String {
		answer.Text = &text.Str
	}
	for _, field := range []string{"approved", "option", "options"} {
		if value.IsObject() && value.Get(field).Exists() {
			value = value.Get(field)
		}
	}
	if value.Type == gjson.String || value.IsArray() {
		answer.Options = []string{}
		for _, label := range value.Array() {
			answer.Options = append(answer.Options, label.String())
		}
	}
	switch {
	case value.Type == gjson.True, value.Str == "approve":
		answer.Approve = new(true)
	case value.Type == gjson.False, value.Str == "deny":
		answer.Approve = new(false)
	}
	return answer
}
