package conversation

import (
	"maps"
	"slices"

	"github.com/tuiharness/tuiharness/core/thread"
)

// Restore returns a conversation that goes on from a state's messages. What was still going on in them is over.
func Restore(state thread.State) *Conversation {
	c := New()
	c.Todos = append(c.Todos, state.Todos...)
	maps.Copy(c.Files, state.Files)
	c.Title = state.Title

	isOfMainAgent := map[string]bool{}
	for _, message := range state.Messages.View().Messages {
		isOfMainAgent[message.ID] = true
		c.main.leaf = &message.ID
	}
	for index, message := range state.Messages {
		if index == 0 || isOfMainAgent[message.ID] && message.Role == thread.User {
			c.main.turnStarts = append(c.main.turnStarts, index)
		}
		message.Parts = slices.Clone(message.Parts)
		for partIndex := range message.Parts {
			finish(&message.Parts[partIndex])
		}
		c.Messages = append(c.Messages, message)
	}
	return c
}

// finish ends a part that is shown as going on, and reports whether it was.
func finish(part *thread.Part) bool {
	switch part.State {
	case thread.Streaming:
		part.State = thread.Done
	case thread.Running:
		part.State = thread.Failed
		part.IsError = true
	default:
		return false
	}
	return true
}
