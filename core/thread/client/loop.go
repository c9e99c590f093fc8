// Package client follows a thread on any backend that speaks assistant-transport.
//
// The Harness classes of the Python and Node bindings are its hosts. A host reports each event to Step, which has
// the rules of the run loop, and carries out the effects that come back. It reads the states of a request from a
// Stream.
package client

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/thread"
)

// loop decides what is sent when. It is a plain value, which the host keeps as JSON between two steps.
type loop struct {
	// Waiting has the commands for the next request.
	Waiting []json.RawMessage `json:"waiting,omitzero"`
	// Reconnect is true if a request is due even without commands.
	Reconnect bool `json:"reconnect,omitzero"`
	// Open is the one request that is in flight, or nil.
	Open *thread.Request `json:"open,omitzero"`
	// Received is true once the open request has brought a state.
	Received bool `json:"received,omitzero"`
	// Requests counts the requests that have started.
	Requests int `json:"requests,omitzero"`
	// Confirmed has the ids of the messages that a state has had since the last request ended.
	Confirmed []string `json:"confirmed,omitzero"`
	// Failure says why the latest request failed, or is "".
	Failure  string `json:"failure,omitzero"`
	Disposed bool   `json:"disposed,omitzero"`
	// Shown is the hash of the latest snapshot.
	Shown string `json:"shown"`
}

// send adds a command to the next request.
func (l *loop) send(command json.RawMessage) thread.Effects {
	if l.Disposed {
		return thread.Effects{}
	}
	l.Waiting = append(l.Waiting, command)
	l.Failure = ""
	return thread.Effects{Tick: l.Open == nil}
}

// resume asks for one request without commands. A command in the same tick replaces it.
func (l *loop) resume() thread.Effects {
	l.Reconnect = !l.Disposed && l.Open == nil
	return thread.Effects{Tick: l.Reconnect}
}

// tick starts a request, if one is due and none is open.
func (l *loop) tick() thread.Effects {
	due := len(l.Waiting) > 0 || l.Reconnect
	if !due || l.Open != nil {
		return thread.Effects{}
	}
	l.Requests++
	// The commands of a reconnect are an empty list in JSON, and not null.
	l.Open = &thread.Request{Number: l.Requests, Commands: append([]json.RawMessage{}, l.Waiting...)}
	l.Waiting = nil
	l.Reconnect = false
	l.Failure = ""
	return thread.Effects{Start: l.Open}
}

func (l *loop) isOpen(request int) bool { return l.Open != nil && l.Open.Number == request }

// end closes a request, with its failure or "", and starts the next if one is due. Nothing is ever sent again.
func (l *loop) end(request int, failure string) thread.Effects {
	if !l.isOpen(request) {
		return thread.Effects{}
	}
	l.closeRequest()
	l.Failure = failure
	effects := l.tick()
	effects.Finished = failure == ""
	effects.Failed = failure
	return effects
}

func (l *loop) closeRequest() {
	l.Open = nil
	l.Received = false
	l.Confirmed = nil
}

// stop aborts the open request and follows it with a cancel. Without one, it only drops the unsent messages.
func (l *loop) stop() thread.Effects {
	if l.Open == nil {
		l.Waiting = slices.DeleteFunc(l.Waiting, isMessage)
		l.Reconnect = false
		return thread.Effects{}
	}
	l.closeRequest()
	effects := l.send(json.RawMessage(`{"type":"cancel"}`))
	effects.Abort = true
	return effects
}

// dispose aborts without a cancel, and makes the loop ignore later commands.
func (l *loop) dispose() thread.Effects {
	effects := thread.Effects{Abort: l.Open != nil}
	*l = loop{Disposed: true, Failure: l.Failure, Shown: l.Shown}
	return effects
}

func isMessage(command json.RawMessage) bool {
	return gjson.GetBytes(command, "type").Str == thread.SendMessage
}
