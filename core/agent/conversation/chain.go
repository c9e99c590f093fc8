package conversation

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

const noReply = -1

// Progress is what the records say of a turn.
type Progress struct {
	// Open says that the turn has not ended.
	Open bool
	// PromptUnrecorded says that our prompt is in the messages, but the agent has not recorded it yet.
	PromptUnrecorded bool
	// Begun says that the agent has started on the turn.
	Begun bool
	// Failure is the error that has ended the turn, or "".
	Failure string
	// HTTPStatus is that of the failure, or 0.
	HTTPStatus int
	// Aborted says that the user has stopped the turn.
	Aborted bool
	// Blocked says that a hook has refused the prompt.
	Blocked bool
	// PlanProposed says that the agent will ask about its plan after the turn's end.
	PlanProposed bool
	// CommandOutput is what the shell command of a prompt that starts with "!" has printed, or nil.
	CommandOutput *string
}

// chain is the messages of the main agent or of one subagent. Each of its turns is a message of the user's and
// at most one of the assistant's.
type chain struct {
	// leaf is the id of the last message, or of the tool call that has started a subagent.
	leaf *string
	// turnStarts has the index in Messages of the first message of each turn.
	turnStarts []int
	// reply is the index in Messages of the latest turn's assistant message, or noReply.
	reply    int
	progress Progress
	draft    draft
}

func (c *chain) begin() {
	c.progress = Progress{Open: true, Begun: true, PromptUnrecorded: c.progress.PromptUnrecorded}
}

func (c *Conversation) addMessage(to *chain, message thread.Message) {
	if message.Role == thread.User || len(to.turnStarts) == 0 {
		to.turnStarts = append(to.turnStarts, len(c.Messages))
	}
	message.ParentID = to.leaf
	c.Messages = append(c.Messages, message)
	to.leaf = &message.ID
	c.Changes++
}

func (c *Conversation) addPrompt(to *chain, id, text string) {
	c.addMessage(to, thread.Message{ID: id, Role: thread.User, Parts: thread.Text(text)})
	to.reply = noReply
	to.draft = draft{}
}

// recordPrompt adds a message only for a person's prompt, since ours is there already.
func (c *Conversation) recordPrompt(to *chain, text string) {
	if !to.progress.PromptUnrecorded {
		c.addPrompt(to, uuid.NewString(), text)
	}
	to.progress.PromptUnrecorded = false
	to.begin()
}

// end ignores an end that comes before the agent has started on our prompt, which is the previous turn's.
func (c *Conversation) end(to *chain, ended event.TurnEnded) {
	if to.progress.PromptUnrecorded && !to.progress.Begun {
		return
	}
	to.progress.Open = false
	to.progress.Failure = ended.Failure
	to.progress.HTTPStatus = ended.HTTPStatus
	to.progress.Aborted = ended.Aborted
	to.progress.Blocked = ended.Blocked
	c.Changes++
}

func (c *Conversation) replyParts(of *chain) []thread.Part {
	if of.reply == noReply {
		return nil
	}
	return c.Messages[of.reply].Parts
}

func (c *Conversation) addPart(to *chain, part thread.Part) {
	if to.reply == noReply {
		to.reply = len(c.Messages)
		c.addMessage(to, thread.Message{ID: cmp.Or(to.draft.messageID, uuid.NewString()), Role: thread.Assistant})
	}
	to.draft = draft{}
	c.Messages[to.reply].Parts = append(slices.Clip(c.Messages[to.reply].Parts), part)
	c.Changes++
}

func (c *Conversation) setPart(message, index int, part thread.Part) {
	parts := slices.Clone(c.Messages[message].Parts)
	parts[index] = part
	c.Messages[message].Parts = parts
	c.Changes++
}

func (c *Conversation) addText(to *chain, partType, text string) {
	if text != "" {
		c.addPart(to, thread.Part{Type: partType, Text: &text, State: thread.Done})
	}
}

func (c *Conversation) stream(to *chain, text string) {
	part := thread.Part{Type: thread.TextPart, Text: &text, State: thread.Streaming}
	if to.reply == noReply {
		c.addPart(to, part)
	} else if text != thread.TextOf(c.replyParts(to)) {
		c.setPart(to.reply, 0, part)
	}
}

// addCall takes an input that is not JSON, or is nested too deeply for a state, as a text.
func (c *Conversation) addCall(to *chain, call event.ToolCalled) {
	input := call.Input
	if !json.Valid(input) || thread.Depth(input) > thread.MaxDepth/2 {
		input, _ = json.Marshal(string(input)) // Any string can be encoded.
	}
	if call.AwaitsSubagent {
		c.awaitsSubagent[call.CallID] = true
	}
	c.addPart(to, thread.Part{
		Type:       thread.ToolPart,
		ToolCallID: call.CallID,
		ToolName:   call.Name,
		Input:      input,
		State:      thread.Running,
	})
}

func (c *Conversation) completeCall(result event.ToolReturned) {
	for messageIndex, message := range slices.Backward(c.Messages) {
		partIndex := indexOfCall(message, result.CallID)
		if partIndex < 0 {
			continue
		}
		call := message.Parts[partIndex]
		call.Output = result.Output
		call.IsError = result.IsError
		call.State = thread.Complete
		if result.IsError {
			call.State = thread.Failed
		}
		c.setPart(messageIndex, partIndex, call)
		return
	}
}

func indexOfCall(message thread.Message, id string) int {
	if id == "" {
		return -1
	}
	return slices.IndexFunc(message.Parts, func(part thread.Part) bool { return part.ToolCallID == id })
}
