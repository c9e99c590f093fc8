package client

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/plainjson"
	"github.com/tuiharness/tuiharness/core/thread"
)

// The kinds of Event.
const (
	// OpenEvent asks for the first snapshot of a new client.
	OpenEvent = "open"
	// CommandEvent says that the application has given a command.
	CommandEvent = "command"
	// ResumeEvent asks for a reconnect.
	ResumeEvent = "resume"
	// TickEvent says that a tick of the host's event loop has ended.
	TickEvent = "tick"
	// StateEvent says that a request has brought a state.
	StateEvent = "state"
	// EndEvent says that a request has ended.
	EndEvent = "end"
	// StopEvent asks to stop the running turn.
	StopEvent = "stop"
	// DisposeEvent ends the client.
	DisposeEvent = "dispose"
)

var eventKinds = []string{
	OpenEvent, CommandEvent, ResumeEvent, TickEvent, StateEvent, EndEvent, StopEvent, DisposeEvent,
}

// Event is something that has happened in the host.
type Event struct {
	Kind string
	// Command belongs to a CommandEvent.
	Command json.RawMessage
	// Request is the number of the request of a StateEvent or an EndEvent.
	Request int
	// Failure says why the request of an EndEvent failed, or is "".
	Failure string
}

// Outcome is the result of a step.
type Outcome struct {
	// Loop is what the host passes to the next step.
	Loop    json.RawMessage
	Effects thread.Effects
	// Snapshot is a thread.Snapshot, or nil if it is the same as before.
	Snapshot json.RawMessage
}

// Step applies an event to a client. savedLoop is the Loop of the previous step's outcome, and state is the latest
// state of the thread. Both are nil at first. Nothing is kept between two steps, so a client that is never disposed
// of leaks nothing.
func Step(savedLoop, state json.RawMessage, event Event) (Outcome, error) {
	var l loop
	if savedLoop != nil {
		if err := json.Unmarshal(savedLoop, &l); err != nil {
			return Outcome{}, fault.New(fault.Validation, "loop is not what an earlier step returned")
		}
	}
	if event.Kind == StateEvent && !l.isOpen(event.Request) {
		// The request was aborted, so its state is not shown.
		return l.outcome(thread.Effects{}, nil)
	}
	effects, err := l.handle(event)
	if err != nil {
		return Outcome{}, err
	}
	snapshot, err := l.changedSnapshot(state)
	if err != nil {
		return Outcome{}, err
	}
	return l.outcome(effects, snapshot)
}

func (l *loop) handle(event Event) (thread.Effects, error) {
	switch event.Kind {
	case OpenEvent:
		return thread.Effects{}, nil
	case CommandEvent:
		if _, err := thread.ReadCommand(event.Command); err != nil {
			return thread.Effects{}, err
		}
		return l.send(event.Command), nil
	case ResumeEvent:
		return l.resume(), nil
	case TickEvent:
		return l.tick(), nil
	case StateEvent:
		l.Received = true
		return thread.Effects{}, nil
	case EndEvent:
		return l.end(event.Request, event.Failure), nil
	case StopEvent:
		return l.stop(), nil
	case DisposeEvent:
		return l.dispose(), nil
	default:
		return thread.Effects{}, fault.Unknown(fault.Validation, "event", event.Kind, eventKinds)
	}
}

// changedSnapshot returns the snapshot for a state, or nil if the host already shows it.
func (l *loop) changedSnapshot(state json.RawMessage) (json.RawMessage, error) {
	snapshot, err := l.snapshot(orNull(state))
	if err != nil {
		return nil, err
	}
	text, err := plainjson.Marshal(snapshot)
	if err != nil {
		return nil, err
	}
	hash := fmt.Sprintf("%x", sha256.Sum256(text))
	if hash == l.Shown {
		return nil, nil
	}
	l.Shown = hash
	return text, nil
}

func (l *loop) outcome(effects thread.Effects, snapshot json.RawMessage) (Outcome, error) {
	saved, err := json.Marshal(l)
	return Outcome{Loop: saved, Effects: effects, Snapshot: snapshot}, err
}

func orNull(state json.RawMessage) json.RawMessage {
	if len(state) == 0 {
		return json.RawMessage("null")
	}
	return state
}
