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
		isPrompt := isOfMainAgent[message.ID] && message.Role == thread.User
		if index == 0 || isPrompt {
			c.main.turnStarts = append(c.main.turnStarts, index)
		}
		message.Parts = slices.Clone(message.Parts)
		for partIndex, part := range message.Parts {
			message.Parts[partIndex] = finished(part)
		}
		c.Messages = append(c.Messages, message)
	}
	return c
}

// finished returns a part as it is once its turn is over. A call that has no result by then has failed.
func finished(part thread.Part) thread.Part {
	switch part.State {
	case thread.Streaming:
		part.State = thread.Done
	case thread.Running:
		part.State = thread.Failed
		part.IsError = true
	}
	return part
}
