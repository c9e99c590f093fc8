package turn

import (
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Effect is something that a transition asks the machine's caller to do. It is an Input for the program, or else a
// notice for those who wait on the turn.
type Effect interface{ isEffect() }

// Input is an effect that the program's adapter carries out.
type Input interface {
	Effect
	isInput()
}

// Submit enters a prompt.
type Submit struct {
	input
	Text string
}

// SubmitNextLine enters the next line of a prompt that the program takes line by line.
type SubmitNextLine struct{ input }

// TypeLine answers a program that waits for a line of text.
type TypeLine struct {
	input
	Text string
}

// Fill checks a question's options and types its text, but leaves the last key to be pressed.
type Fill struct {
	input
	// Labels are those of the options to check or, where only one can be chosen, of the one to move the mark to.
	Labels []string
	// Text is "" if there is none.
	Text string
}

// Press presses a key, and waits until the program has read it.
type Press struct {
	input
	Key Key
}

// Settle waits briefly until the program has finished painting.
type Settle struct{ input }

// Key is the name of a key, or of one of the roles whose keys the profile names.
type Key string

// The keys.
const (
	InterruptKey Key = "interrupt"
	DenyKey      Key = "deny"
	ClearKey     Key = "clear"
	DoneKey      Key = "done"

	Enter Key = "Enter"
	Up    Key = "Up"
	Down  Key = "Down"
	Left  Key = "Left"
	Right Key = "Right"
)

// Ready says that the program has started and takes prompts.
type Ready struct{ notice }

// Opened says that a turn has begun that no caller has asked for.
type Opened struct {
	notice
	// FirstMessage is the index in the conversation at which the turn starts.
	FirstMessage int
}

// Taken says that the program has taken the turn's prompt.
type Taken struct{ notice }

// Offered says that a dialog waits for Answer.
type Offered struct {
	notice
	Kind   event.DialogKind
	Dialog *event.Dialog
	Subject
}

// Withdrawn says that no dialog waits for an answer any more.
type Withdrawn struct{ notice }

// Failed gives the reason why the turn or the launch will fail. The current screen shows it.
type Failed struct {
	notice
	Err *fault.Error
}

// Finished says that the turn is over. The outcome counts only if the turn has not failed.
type Finished struct {
	notice
	Outcome Outcome
}

// input and notice are embedded to say which kind an effect is.
type (
	input  struct{}
	notice struct{}
)

func (input) isEffect()  {}
func (input) isInput()   {}
func (notice) isEffect() {}
