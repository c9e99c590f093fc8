// Package conversation builds the messages, the plan and the list of files of a conversation from an agent's
// records. It does no I/O.
package conversation

import (
	"maps"
	"slices"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Conversation is the messages and what goes with them. Only the list of messages is ever changed in place, so a
// state that is handed out needs a copy of nothing else.
type Conversation struct {
	// Messages has the main agent's and the subagents' messages, in the order in which they became known.
	Messages thread.Messages
	Todos    []thread.Todo
	Files    map[string]thread.File
	Title    string
	// Changes counts up whenever any of the above changes.
	Changes int

	main *chain
	// subagents is by the id of the call that has started each.
	subagents map[string]*chain
	// awaitsSubagent has the ids of the calls that last while a subagent works.
	awaitsSubagent map[string]bool
}

// New returns an empty conversation.
func New() *Conversation {
	return &Conversation{
		Todos:          []thread.Todo{},
		Files:          map[string]thread.File{},
		main:           &chain{reply: noReply},
		subagents:      map[string]*chain{},
		awaitsSubagent: map[string]bool{},
	}
}

// Apply takes in a record of the main agent's.
func (c *Conversation) Apply(record event.Record) { c.apply(c.main, record) }

func (c *Conversation) apply(to *chain, record event.Record) {
	switch record := record.(type) {
	case event.PromptRecorded:
		c.recordPrompt(to, record.Text)
	case event.WorkBegan:
		to.begin()
	case event.Said:
		c.addText(to, thread.TextPart, record.Text)
	case event.Reasoned:
		c.addText(to, thread.ReasoningPart, record.Text)
	case event.OutputGrew:
		c.stream(to, record.Text)
	case event.CommandPrinted:
		c.addText(to, thread.TextPart, record.Text)
		to.progress.CommandOutput = &record.Text
	case event.PlanProposed:
		c.addText(to, thread.TextPart, record.Text)
		to.progress.PlanProposed = true
	case event.ToolCalled:
		c.addCall(to, record)
	case event.ToolReturned:
		c.completeCall(record)
	case event.TurnEnded:
		c.end(to, record)
	case event.TodosChanged:
		c.Todos = record.Todos
		c.Changes++
	case event.FileChanged:
		c.noteFile(record)
	case event.TitleChanged:
		c.Title = record.Title
		c.Changes++
	case event.SubagentStarted:
		c.subagents[record.CallID] = &chain{leaf: &record.CallID, reply: noReply, progress: Progress{Open: true}}
	case event.FromSubagent:
		c.apply(c.subagents[record.CallID], record.Record)
	}
}

func (c *Conversation) noteFile(change event.FileChanged) {
	c.Files = maps.Clone(c.Files)
	if change.File == nil {
		delete(c.Files, change.Name)
	} else {
		c.Files[change.Name] = *change.File
	}
	c.Changes++
}

// Ask starts a turn with a prompt of ours, under its sender's id.
func (c *Conversation) Ask(id, prompt string) {
	c.addPrompt(c.main, id, prompt)
	c.main.progress = Progress{Open: true, PromptUnrecorded: true}
}

// Join starts a turn that someone else has begun, whose prompt may not be known yet.
func (c *Conversation) Join() {
	if !c.main.progress.Open {
		c.main.reply = noReply
	}
	c.main.begin()
}

// Abort ends the turn as stopped by the user, for when the agent leaves no record of that.
func (c *Conversation) Abort() {
	c.main.progress.Open = false
	c.main.progress.Aborted = true
}

// Close ends the turn whatever the transcript says, and with it any part that is still shown as going on.
func (c *Conversation) Close() {
	c.closeDraft()
	c.main.progress.PlanProposed = false
	c.main.progress.Open = false
	c.main.progress.PromptUnrecorded = false
	for index, part := range c.replyParts(c.main) {
		if ended := finished(part); ended.State != part.State {
			c.setPart(c.main.reply, index, ended)
		}
	}
}

// Progress returns what the records say of the main agent's latest turn.
func (c *Conversation) Progress() Progress { return c.main.progress }

// HasReply reports whether the main agent has said or done anything in its latest turn.
func (c *Conversation) HasReply() bool { return c.main.reply != noReply }

// SubagentsAtWork reports whether any subagent has not ended its turn.
func (c *Conversation) SubagentsAtWork() bool {
	for _, subagent := range c.subagents {
		if subagent.progress.Open {
			return true
		}
	}
	return false
}

// Has reports whether a message or a tool call has an id.
func (c *Conversation) Has(id string) bool {
	return slices.ContainsFunc(c.Messages, func(message thread.Message) bool {
		return message.ID == id || indexOfCall(message, id) >= 0
	})
}

// PendingCalls returns the calls of the turn that have no result, oldest first. A call that only waits for a
// subagent does not count.
func (c *Conversation) PendingCalls() []thread.Part {
	var calls []thread.Part
	for _, message := range c.Messages[max(0, c.main.reply):] {
		for _, part := range message.Parts {
			if part.State == thread.Running && !c.awaitsSubagent[part.ToolCallID] {
				calls = append(calls, part)
			}
		}
	}
	return calls
}

// IsPending reports whether a call is among PendingCalls.
func (c *Conversation) IsPending(callID string) bool {
	return slices.ContainsFunc(c.PendingCalls(), func(call thread.Part) bool { return call.ToolCallID == callID })
}
