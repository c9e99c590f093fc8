package client

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/core/thread/internal/tree"
)

// The statuses of a snapshot.
const (
	statusSubmitted = "submitted"
	statusStreaming = "streaming"
	statusError     = "error"
	statusReady     = "ready"
)

const defaultState = `{
	"messages": {}, "queue": [], "files": {}, "todos": [], "status": {"phase": "idle"}, "interrupt": null, "error": null
}`

// snapshot returns what the client shows for the latest state. It works on a tree instead of a thread.State, so
// that the fields which another backend has added reach the application.
func (l *loop) snapshot(latest json.RawMessage) (*thread.Snapshot, error) {
	state, err := withDefaults(latest)
	if err != nil {
		return nil, err
	}
	snapshot := &thread.Snapshot{
		State:      state.JSON(),
		Transcript: transcriptOf(state.Get("messages")),
		Error:      l.shownError(state),
		Queue:      state.Get("queue").JSON(),
		Files:      state.Get("files").JSON(),
		Todos:      state.Get("todos").JSON(),
		Interrupt:  state.Get("interrupt").JSON(),
		Title:      state.Get("title").JSON(),
	}
	unconfirmed := l.confirmMessages(state)
	for _, command := range unconfirmed {
		snapshot.Messages = append(snapshot.Messages, userMessage(command, snapshot.Messages))
	}
	snapshot.Status = l.status(state, len(unconfirmed))
	return snapshot, nil
}

// withDefaults parses a state, and fills in the fields that are missing or null.
func withDefaults(state json.RawMessage) (*tree.Node, error) {
	given, err := tree.Parse(state)
	if err != nil {
		return nil, err
	}
	if !given.IsObject() && !given.IsNull() {
		return nil, fault.New(fault.BadStream, "the state is not an object")
	}
	whole := tree.ParseValid(defaultState)
	for position, key := range given.Keys {
		value := given.Items[position]
		if value.IsNull() {
			continue
		}
		if !canReplace(value, whole.Get(key)) {
			return nil, fault.New(fault.BadStream, "the state's %s has the wrong type", key)
		}
		whole.Put(key, value)
	}
	return whole, nil
}

// canReplace reports whether a value is an object or an array where its default is one.
func canReplace(value, fallback *tree.Node) bool {
	switch {
	case fallback.IsObject():
		return value.IsObject()
	case fallback.IsArray():
		return value.IsArray()
	default:
		return true
	}
}

// transcriptOf leaves out whatever has no id.
func transcriptOf(messages *tree.Node) thread.Transcript[json.RawMessage] {
	var encoded []json.RawMessage
	var links []thread.Link
	for _, message := range messages.Items {
		if message.Get("id").IsString() {
			encoded = append(encoded, message.JSON())
			links = append(links, linkOf(message))
		}
	}
	return thread.ViewOf(encoded, links)
}

func linkOf(message *tree.Node) thread.Link {
	link := thread.Link{ID: message.Get("id").Text()}
	if parent := message.Get("parentId"); !parent.IsNull() {
		link.ParentID = new(parent.Text())
	}
	parts := message.Get("parts")
	if !parts.IsArray() {
		return link
	}
	for _, part := range parts.Items {
		if part.Get("type").Text() == thread.ToolPart {
			link.ToolCalls = append(link.ToolCalls, part.Get("toolCallId").Text())
		}
	}
	return link
}

// shownError prefers the failure of the latest request to the error in the state.
func (l *loop) shownError(state *tree.Node) any {
	if l.Failure != "" {
		return thread.Error{Message: l.Failure}
	}
	if failure := state.Get("error"); !failure.IsNull() {
		return failure.JSON()
	}
	return nil
}

func (l *loop) status(state *tree.Node, unconfirmedMessages int) string {
	isRunning := state.Get("status").Get("phase").Text() == thread.Running
	switch {
	case l.Open != nil && !l.Received:
		return statusSubmitted
	case l.Open != nil || isRunning:
		return statusStreaming
	case unconfirmedMessages > 0:
		return statusSubmitted
	case l.shownError(state) != nil:
		return statusError
	default:
		return statusReady
	}
}

// confirmMessages notes which of the sent and the waiting messages the state has, and returns the commands of those
// that no state has had yet. A confirmed message that the backend removes again does not come back.
func (l *loop) confirmMessages(state *tree.Node) []*tree.Node {
	commands := l.Waiting
	if l.Open != nil {
		commands = slices.Concat(l.Open.Commands, l.Waiting)
	}
	var unconfirmed []*tree.Node
	for _, raw := range commands {
		if !isMessage(raw) {
			continue
		}
		command := tree.ParseValid(string(raw))
		id := command.Get("id").Text()
		if slices.Contains(l.Confirmed, id) {
			continue
		}
		if hasMessage(state, id) {
			l.Confirmed = append(l.Confirmed, id)
		} else {
			unconfirmed = append(unconfirmed, command)
		}
	}
	return unconfirmed
}

func hasMessage(state *tree.Node, id string) bool {
	if state.Get("messages").Get(id) != nil {
		return true
	}
	hasID := func(queued *tree.Node) bool { return queued.Get("id").Text() == id }
	return slices.ContainsFunc(state.Get("queue").Items, hasID)
}

// userMessage makes the message that stands in for a send-message command, as a child of the last earlier one.
func userMessage(command *tree.Node, earlier []json.RawMessage) json.RawMessage {
	message := tree.ParseValid(`{"id": null, "parentId": null, "role": "user", "parts": []}`)
	for _, key := range []string{"id", "parts"} {
		if value := command.Get(key); value != nil {
			message.Put(key, value)
		}
	}
	if len(earlier) > 0 {
		parentID := gjson.GetBytes(earlier[len(earlier)-1], "id")
		message.Put("parentId", tree.ParseValid(parentID.Raw))
	}
	return message.JSON()
}
