package agent

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/tuiharness/tuiharness/core/thread"
)

// conversation is the messages and what goes with them. Nothing in it is changed in place but the
// list of messages, so a state that has been handed out needs only a copy of that.
type conversation struct {
	dir      string
	messages thread.Messages
	todos    []thread.Todo
	// taskIDs has the id of each todo, where the agent updates them one by one.
	taskIDs []string
	files   map[string]thread.File
	title   string
	// changes counts up whenever any of that changes.
	changes int
}

// chain is the main transcript or a subagent's. Each turn is a user's message and at most one of the assistant's.
type chain struct {
	*conversation
	// leaf is the id of the last message, or of the tool call that has started a subagent.
	leaf *string
	// prompts has the index of each of the user's messages.
	prompts []int
	// reply is the index of the turn's assistant message, or 0 while there is none.
	reply int
	// open says that the turn has not ended, and failure why it ended if that was an error.
	open    bool
	failure string
	aborted bool
	// echoed says that our prompt is in the messages, but the agent has not recorded it yet. Until
	// the agent has begun on it, an end in the transcript is the previous turn's.
	echoed, begun bool
	// failedCalls are those that Codex has marked as failed ahead of their output.
	failedCalls map[string]bool
}

func (c *chain) add(id, role string, parts []thread.Part) {
	if role == thread.User || len(c.prompts) == 0 {
		c.prompts = append(c.prompts, len(c.messages))
	}
	c.messages = append(c.messages, thread.Message{ID: id, ParentID: c.leaf, Role: role, Parts: parts})
	c.leaf = &id
	c.changes++
}

// echo starts a turn with a prompt of ours, under its sender's id.
func (c *chain) echo(id, prompt string) {
	c.add(id, thread.User, thread.Text(prompt))
	c.reply, c.echoed, c.begun = 0, true, false
	c.open, c.failure, c.aborted = true, "", false
}

// join starts a turn that someone else has begun, whose prompt may not be known yet.
func (c *chain) join() {
	if !c.open {
		c.reply = 0
	}
	c.begin()
}

func (c *chain) begin() { c.open, c.begun, c.failure, c.aborted = true, true, "", false }

// prompt takes one from the transcript: ours, or one that a person has typed.
func (c *chain) prompt(text string) {
	if !c.echoed {
		c.add(uuid.NewString(), thread.User, thread.Text(text))
		c.reply = 0
	}
	c.echoed = false
	c.begin()
}

func (c *chain) end(failure string, aborted bool) {
	if !c.echoed || c.begun {
		c.open, c.failure, c.aborted = false, failure, aborted
		c.changes++
	}
}

// close ends the turn whatever the transcript says, and with it whatever is still shown as going on.
func (c *chain) close() {
	c.open, c.echoed = false, false
	for index, part := range c.parts() {
		switch part.State {
		case thread.Streaming:
			part.State = thread.Done
		case thread.Running:
			part.State, part.IsError = thread.Failed, true
		default:
			continue
		}
		c.setPart(c.reply, index, part)
	}
}

func (c *chain) parts() []thread.Part {
	if c.reply == 0 {
		return nil
	}
	return c.messages[c.reply].Parts
}

func (c *chain) addPart(part thread.Part) {
	if c.reply == 0 {
		c.add(uuid.NewString(), thread.Assistant, nil)
		c.reply = len(c.messages) - 1
	}
	c.messages[c.reply].Parts = append(slices.Clip(c.messages[c.reply].Parts), part)
	c.changes++
}

func (c *conversation) setPart(message, index int, part thread.Part) {
	parts := slices.Clone(c.messages[message].Parts)
	parts[index], c.messages[message].Parts = part, parts
	c.changes++
}

func (c *chain) say(kind, text string) {
	if text != "" {
		c.addPart(thread.Part{Type: kind, Text: &text, State: thread.Done})
	}
}

// stream sets the whole text of a reply that is still growing.
func (c *chain) stream(text string) {
	part := thread.Part{Type: thread.TextPart, Text: &text, State: thread.Streaming}
	if c.reply == 0 {
		c.addPart(part)
	} else if text != thread.TextOf(c.parts()) {
		c.setPart(c.reply, 0, part)
	}
}

// call adds a tool call. An input that is not JSON, or is nested too deeply for a state, is taken as a text.
func (c *chain) call(id, name, input string) {
	encoded := []byte(input)
	if !json.Valid(encoded) || thread.Depth(encoded) > thread.MaxDepth/2 {
		encoded, _ = json.Marshal(input) // any string can be encoded
	}
	c.addPart(thread.Part{Type: thread.ToolPart, ToolCallID: id, ToolName: name, Input: encoded, State: thread.Running})
}

// result completes a tool call, and returns it.
func (c *conversation) result(id, output string, isError bool) (call thread.Part) {
	for message := len(c.messages) - 1; message >= 0; message-- {
		parts := c.messages[message].Parts
		if index := slices.IndexFunc(parts, func(part thread.Part) bool { return part.ToolCallID == id && id != "" }); index >= 0 {
			call = parts[index]
			if call.Output, call.IsError, call.State = output, isError, thread.Complete; isError {
				call.State = thread.Failed
			}
			c.setPart(message, index, call)
			break
		}
	}
	return call
}

// has reports whether a message or a tool call has an id.
func (c *conversation) has(id string) bool {
	return slices.ContainsFunc(c.messages, func(message thread.Message) bool {
		return message.ID == id || slices.ContainsFunc(message.Parts, func(part thread.Part) bool { return part.ToolCallID == id })
	})
}

// noteFile records a file that a tool has written or deleted.
func (c *conversation) noteFile(path string) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.dir, path)
	}
	name := strings.TrimPrefix(path, c.dir+"/")
	c.files = maps.Clone(c.files)
	if info, err := os.Stat(path); err == nil {
		c.files[name] = thread.File{Size: info.Size(), ModifiedAt: info.ModTime().Unix()}
	} else {
		delete(c.files, name)
	}
	c.changes++
}
