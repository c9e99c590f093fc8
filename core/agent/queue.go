package agent

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/fault"
)

// maxQueued bounds the messages that wait for their turn.
const maxQueued = 1000

// enqueue adds a prompt at an index of the queue.
func (a *Agent) enqueue(id, prompt string, index int) (*turnRecord, error) {
	maxChars := int(a.profile.MaxPromptChars)
	switch {
	case strings.TrimSpace(prompt) == "":
		return nil, fault.New(fault.Validation, "the prompt is empty")
	case maxChars > 0 && utf8.RuneCountInString(prompt) > maxChars:
		return nil, fault.New(fault.LimitExceeded, "%s takes prompts of up to %d characters", a.profile.Name, maxChars)
	case a.over:
		return nil, copyOf(a.failure)
	case len(a.queue) == maxQueued:
		return nil, fault.New(fault.LimitExceeded, "%d messages are queued already", maxQueued)
	}
	queued := &turnRecord{id: id, prompt: prompt}
	a.queue = slices.Insert(a.queue, index, queued)
	a.accepted[id] = true
	return queued, nil
}

// unqueue returns nil for a message that is not in the queue.
func (a *Agent) unqueue(id string) *turnRecord {
	index := slices.IndexFunc(a.queue, func(queued *turnRecord) bool { return queued.id == id })
	if index < 0 {
		return nil
	}
	removed := a.queue[index]
	a.queue = slices.Delete(a.queue, index, index+1)
	a.publish()
	return removed
}

// dispatch hands what a caller has changed to the goroutine.
func (a *Agent) dispatch() {
	a.beginNext()
	a.publish()
	a.nudge()
}

// cancel interrupts a turn if it is still the current one. Between turns, it closes the panel that has failed the
// latest, because a remote client has no keys to do so.
func (a *Agent) cancel(t *turnRecord) {
	failedOnPanel := a.failure != nil && a.failure.Code == fault.UnexpectedDialog
	switch {
	case t != nil && t == a.current:
		a.pending = nil
		a.machine.Cancel()
	case a.current == nil && failedOnPanel && !a.over:
		a.open(&turnRecord{taken: true}, len(a.conversation.Messages))
		a.machine.ClosePanel()
	}
}

// resume answers the dialog that has the id.
func (a *Agent) resume(id string, answer Answer) error {
	if a.pending == nil || a.pending.ID != id {
		const message = "the interrupt %s no longer waits for an answer, so nothing was typed"
		return fault.New(fault.InvalidInput, message, fault.Quote(id))
	}
	if err := a.machine.Answer(answer); err != nil {
		return err
	}
	a.pending = nil
	a.reported = ""
	return nil
}
