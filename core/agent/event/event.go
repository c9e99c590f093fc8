// Package event is the vocabulary that all agents share. An adapter translates what its agent shows and writes
// into these events, and nothing above the adapters knows which agent they came from.
package event

import (
	"encoding/json"

	"github.com/tuiharness/tuiharness/core/thread"
)

// Event is a Signal or a Record.
type Event interface{ isEvent() }

// Signal is an event that tells what the program is doing now. Package turn keeps track of these.
type Signal interface {
	Event
	isSignal()
}

// Record is an event that tells what was said and done, usually from the agent's transcript. Records can lag
// behind the signals. Package conversation keeps track of these.
type Record interface {
	Event
	isRecord()
}

// Activity is what a program is doing.
type Activity int

// The activities. A blocked program waits at a dialog, and a failed one has ended its turn with an error.
const (
	Unknown Activity = iota
	Idle
	Working
	Blocked
	Failed
)

// StatusReported is the program's own word on what it is doing, as OSC 7501 gives it.
type StatusReported struct {
	signal
	Activity Activity
	// Starts counts the times that work has begun, so that a turn between two observations is not missed.
	Starts int
	// Kind is that of the dialog of a blocked program, or "" if it is none of the known kinds.
	Kind DialogKind
	// Stopping says that a working program has recorded the end of its turn, but has not painted it yet.
	Stopping bool
	// Failure is the message of a failed program.
	Failure string
}

// ScreenChanged says what the profile's patterns find on the new screen.
type ScreenChanged struct {
	signal
	Cols     int
	Busy     bool
	AtPrompt bool
	// InputBox has the rows in which a prompt is typed, or is "" if the profile does not find them.
	InputBox string
	// DialogShown says that a dialog or a panel takes the keys. Dialog is nil unless its options can be read.
	DialogShown bool
	Dialog      *Dialog
	// Failure is the error that the last turn has left on the screen, or "".
	Failure string
	// UnknownCommands are the slash commands that the screen shows to have been refused.
	UnknownCommands []string
}

// LooksReady reports whether the screen shows the input box, and neither work nor a dialog.
func (s ScreenChanged) LooksReady() bool { return s.AtPrompt && !s.Busy && !s.DialogShown }

// PromptSubmitted says that the main agent has taken a prompt. It comes from a hook.
type PromptSubmitted struct{ signal }

// ToolStarting says that a tool call is about to run. It comes from a hook.
type ToolStarting struct {
	signal
	CallID string
}

// PermissionRequested says that a tool call is about to show a dialog. It comes from a hook.
type PermissionRequested struct {
	signal
	Kind DialogKind
	// ToolName and Input, which is JSON, are the call's. They are "" if the hook does not give them.
	ToolName string
	Input    string
}

// ReplyFinished says that the main agent means to stop, though another hook may overrule it. It comes from a hook.
type ReplyFinished struct {
	signal
	Text string
}

// NextLineAwaited says that a program that takes a prompt line by line is ready for the next line.
type NextLineAwaited struct{ signal }

// ReplyGrew has the whole text so far of a message that the main agent is still writing. The next record of a text or
// a call takes its place.
type ReplyGrew struct {
	signal
	Text string
}

// SessionObserved says whether the program is still setting up its session, though it may look ready for a prompt.
type SessionObserved struct {
	signal
	Loading bool
}

// HooksObserved says whether any of the user's hooks is running. It is needed only while a dialog shows.
type HooksObserved struct {
	signal
	Running bool
}

// PromptRecorded is a prompt, whether ours or one that a person has typed.
type PromptRecorded struct {
	record
	Text string
}

// WorkBegan says that the agent has started on a turn, possibly without a prompt.
type WorkBegan struct{ record }

// Said is a finished text of the assistant's.
type Said struct {
	record
	Text string
}

// Reasoned is a finished piece of the assistant's reasoning.
type Reasoned struct {
	record
	Text string
}

// OutputGrew has the whole text so far of a reply that is still being printed.
type OutputGrew struct {
	record
	Text string
}

// CommandPrinted is the output of a shell command that was entered as a prompt, after "!".
type CommandPrinted struct {
	record
	Text string
}

// PlanProposed is a plan about which the agent asks once it has ended its turn, with no status to say so.
type PlanProposed struct {
	record
	Text string
}

// ToolCalled is a call of a tool.
type ToolCalled struct {
	record
	CallID string
	Name   string
	// Input is usually JSON. Anything else is taken as a text.
	Input json.RawMessage
	// StartsSubagent says that the call has a transcript of its own.
	StartsSubagent bool
	// AwaitsSubagent says that the call may last while a subagent works, so a dialog meanwhile is not about it.
	AwaitsSubagent bool
}

// ToolReturned is the result of a call.
type ToolReturned struct {
	record
	CallID  string
	Output  string
	IsError bool
}

// TurnEnded is the agent's own record of a turn's end.
type TurnEnded struct {
	record
	// Failure is the error that has ended the turn, or "".
	Failure string
	// HTTPStatus is the one with which the model's service has failed, or 0 if the record has none.
	HTTPStatus int
	// Aborted says that the user has stopped the turn.
	Aborted bool
	// Blocked says that a hook has refused the prompt.
	Blocked bool
}

// TodosChanged has the agent's whole plan.
type TodosChanged struct {
	record
	Todos []thread.Todo
}

// FileChanged says that a tool has written a file or, if File is nil, has deleted it.
type FileChanged struct {
	record
	// Name is relative to the workspace if the file is inside it.
	Name string
	File *thread.File
}

// TitleChanged has the name that the agent has given to the conversation.
type TitleChanged struct {
	record
	Title string
}

// SubagentStarted says that the transcript of a call's subagent has been found.
type SubagentStarted struct {
	record
	CallID string
}

// FromSubagent is a record from the transcript of a call's subagent.
type FromSubagent struct {
	record
	CallID string
	Record Record
}

// signal and record are embedded to say which kind an event is.
type (
	signal struct{}
	record struct{}
)

func (signal) isEvent()  {}
func (signal) isSignal() {}
func (record) isEvent()  {}
func (record) isRecord() {}
