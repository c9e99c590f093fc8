package thread

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"
)

// Loop is a client's rules: what is sent when, and what is shown meanwhile. It is a plain value that its
// host keeps. The host reports events, and carries out the Effects that come back.
type Loop struct {
	// Waiting are the commands for the next request, and Reconnect asks for one even without any.
	Waiting   []json.RawMessage `json:"waiting,omitzero"`
	Reconnect bool              `json:"reconnect,omitzero"`
	// Open is the one request in flight, and Received says that it has brought a state.
	Open     *Request `json:"open,omitzero"`
	Received bool     `json:"received,omitzero"`
	Requests int      `json:"requests,omitzero"`
	// Confirmed has the ids of the open request's messages that the backend has shown.
	Confirmed []string `json:"confirmed,omitzero"`
	// Failure is the latest request's, or the client's own.
	Failure  string `json:"failure,omitzero"`
	Disposed bool   `json:"disposed,omitzero"`
}

// Send adds a command to the next request.
func (l *Loop) Send(command json.RawMessage) Effects {
	if l.Disposed {
		return Effects{}
	}
	l.Waiting, l.Failure = append(l.Waiting, command), ""
	return Effects{Tick: l.Open == nil}
}

// Resume asks for one request without commands. A command in the same tick replaces it.
func (l *Loop) Resume() Effects {
	l.Reconnect = !l.Disposed && l.Open == nil
	return Effects{Tick: l.Reconnect}
}

// Tick starts a request, if one is due and none is open.
func (l *Loop) Tick() Effects {
	if l.Open != nil || len(l.Waiting) == 0 && !l.Reconnect {
		return Effects{}
	}
	l.Requests++
	l.Open = &Request{l.Requests, append([]json.RawMessage{}, l.Waiting...)}
	l.Waiting, l.Reconnect, l.Failure = nil, false, ""
	return Effects{Start: l.Open}
}

func (l *Loop) isOpen(request int) bool { return l.Open != nil && l.Open.Number == request }

// Receive notes that a request has brought a state. It reports false for a request that is over.
func (l *Loop) Receive(request int) bool {
	l.Received = l.Received || l.isOpen(request)
	return l.isOpen(request)
}

// End closes a request, with its failure or "", and starts the follow-up. Nothing is ever sent again.
func (l *Loop) End(request int, failure string) Effects {
	if !l.isOpen(request) {
		return Effects{}
	}
	l.close()
	l.Failure = failure
	effects := l.Tick()
	effects.Finished, effects.Failed = failure == "", failure
	return effects
}

func (l *Loop) close() { l.Open, l.Received, l.Confirmed = nil, false, nil }

// Stop aborts the open request and follows it with a cancel. Without one, it only drops the unsent messages.
func (l *Loop) Stop() Effects {
	if l.Open == nil {
		l.Waiting, l.Reconnect = slices.DeleteFunc(l.Waiting, isMessage), false
		return Effects{}
	}
	l.close()
	effects := l.Send(json.RawMessage(`{"type":"cancel"}`))
	effects.Abort = true
	return effects
}

// Dispose aborts without a cancel, and makes the loop ignore later commands.
func (l *Loop) Dispose() Effects {
	effects := Effects{Abort: l.Open != nil}
	*l = Loop{Disposed: true, Failure: l.Failure}
	return effects
}

func isMessage(command json.RawMessage) bool {
	return gjson.GetBytes(command, "type").Str == SendMessage
}

const defaultState = `{"messages":{},"queue":[],"files":{},"todos":[],"status":{"phase":"idle"},"interrupt":null,"error":null}`

// normalize gives a state the defaults for its fields that are missing or null.
func normalize(state []byte) (*node, error) {
	given, err := parse(state)
	if err != nil {
		return nil, err
	}
	if !given.isObject() && !given.isNull() {
		return nil, malformed("the state is not an object")
	}
	whole := build(gjson.Parse(defaultState))
	for place, key := range given.keys {
		switch value, fallback := given.items[place], whole.get(key); {
		case value.isNull():
		case !fallback.isNull() && (value.isObject() != fallback.isObject() || value.isArray() != fallback.isArray()):
			return nil, malformed("the state's %s has the wrong type", key)
		default:
			whole.put(key, value)
		}
	}
	return whole, nil
}

// Show returns the snapshot for the latest state, with the messages that the backend does not have yet.
func (l *Loop) Show(latest []byte) (*Snapshot, error) {
	state, err := normalize(latest)
	if err != nil {
		return nil, err
	}
	var messages []json.RawMessage
	var links []Link
	for _, message := range state.get("messages").items {
		if message.get("id").isText() {
			messages = append(messages, message.appendTo(nil))
			links = append(links, linkOf(message))
		}
	}
	s := &Snapshot{
		State: state.appendTo(nil), Transcript: ViewOf(messages, links), Status: "ready",
		Queue: state.get("queue").appendTo(nil), Files: state.get("files").appendTo(nil),
		Todos: state.get("todos").appendTo(nil), Interrupt: state.get("interrupt").appendTo(nil),
	}
	if title := state.get("title"); title != nil {
		s.Title = title.appendTo(nil)
	}
	pending := l.pending(state)
	for _, command := range pending {
		s.Messages = append(s.Messages, optimistic(command, s.Messages).appendTo(nil))
	}
	if l.Failure != "" {
		s.Error = Error{Message: l.Failure}
	} else if !state.get("error").isNull() {
		s.Error = state.get("error")
	}
	switch {
	case l.Open != nil && !l.Received:
		s.Status = "submitted"
	case l.Open != nil || state.get("status").get("phase").text() == Running:
		s.Status = Streaming
	case len(pending) > 0:
		s.Status = "submitted"
	case s.Error != nil:
		s.Status = Failed
	}
	return s, nil
}

// pending returns the messages that have been sent or are waiting, and that the state has never had.
func (l *Loop) pending(state *node) (commands []*node) {
	all := l.Waiting
	if l.Open != nil {
		all = slices.Concat(l.Open.Commands, l.Waiting)
	}
	for _, raw := range all {
		if !isMessage(raw) {
			continue
		}
		command := build(gjson.ParseBytes(raw))
		id := command.get("id").text()
		switch queued := slices.ContainsFunc(state.get("queue").items, func(item *node) bool { return item.get("id").text() == id }); {
		case slices.Contains(l.Confirmed, id):
		case queued || state.get("messages").get(id) != nil:
			l.Confirmed = append(l.Confirmed, id)
		default:
			commands = append(commands, command)
		}
	}
	return commands
}

func optimistic(command *node, earlier []json.RawMessage) *node {
	message := build(gjson.Parse(`{"id":null,"parentId":null,"role":"user","parts":[]}`))
	message.put("id", command.get("id"))
	message.put("parts", command.get("parts"))
	if len(earlier) > 0 {
		message.put("parentId", build(gjson.GetBytes(earlier[len(earlier)-1], "id")))
	}
	return message
}

func linkOf(message *node) Link {
	l := Link{ID: message.get("id").text()}
	if parent := message.get("parentId"); !parent.isNull() {
		l.ParentID = new(parent.text())
	}
	if parts := message.get("parts"); parts.isArray() {
		for _, part := range parts.items {
			if part.get("type").text() == ToolPart {
				l.ToolCalls = append(l.ToolCalls, part.get("toolCallId").text())
			}
		}
	}
	return l
}
