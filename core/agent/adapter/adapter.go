// Package adapter connects one kind of program to the turn's state machine. An adapter translates what its program
// shows and writes into the events that all agents share, and carries out the machine's inputs.
//
// The subpackages have one adapter each. This package has the interface, and what the coding agents have in
// common: reading the status, the screen and its dialogs, and following hooks and transcripts.
package adapter

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
)

// keySettle bounds the wait for a key's effect in a program that keeps animating.
const keySettle = 300 * time.Millisecond

// Adapter is one running program, as the state machine sees it. One goroutine calls its methods, except for Free.
type Adapter interface {
	// Settings describes the program to the state machine.
	Settings() turn.Settings
	// Attach gives the adapter its program, once that has been started.
	Attach(Terminal)
	// Observe returns what has happened since the last call. view is the current screen.
	Observe(view session.View, phase turn.Phase) []event.Event
	// Send carries out an input.
	Send(context.Context, turn.Input) error
	// Free reports whether a prompt can be entered without getting mixed up with what a person types. It may be
	// called during Send, but not during Observe.
	Free() bool
}

// Setup is what an adapter is made from. It is made before its program starts, so that it can tell the program's
// files from older ones.
type Setup struct {
	Profile *profile.Profile
	// Dir is the program's working directory.
	Dir       string
	ConfigDir string
	// Hooks is kept up to date by the adapter's caller.
	Hooks *HookLog
	// KnowsPast says that the conversation already has what was said before the launch.
	KnowsPast bool
}

// Terminal is what is needed of a session and its shell. A test can replay a recording through it.
type Terminal interface {
	View(scrollback int) (session.View, error)
	Details() screen.Details
	Modes() screen.Modes
	Writes() uint64
	Submit(ctx context.Context, text string, pause time.Duration, how session.Delivery) (session.Settled, error)
	Paste(ctx context.Context, text string, how session.Delivery) (session.Settled, error)
	Press(ctx context.Context, keys []input.Key, how session.Delivery) (session.Settled, error)
	Settle(ctx context.Context, options session.Settle) (session.Settled, error)
	Enter(ctx context.Context, line string, timeout time.Duration) (*shell.Command, error)
	Follow() *shell.Command
}

// Live is the Terminal of a running program.
type Live struct {
	*session.Session
	*shell.Shell
}

// Paste implements Terminal.
func (l Live) Paste(ctx context.Context, text string, how session.Delivery) (session.Settled, error) {
	encode := func(_ *screen.Frame, modes screen.Modes) (string, error) { return input.Paste(text, modes), nil }
	return l.Send(ctx, encode, how)
}

// keyDelivery waits until the program has read an input and has reacted to it.
var keyDelivery = session.Delivery{Timeout: turn.ReactionLimit, Settle: session.Settle{Limit: keySettle}}

// Press returns when the program has read one of the machine's keys and has reacted to it.
func Press(ctx context.Context, terminal Terminal, p *profile.Profile, key turn.Key) error {
	keys, err := keysFor(p, key)
	if err != nil {
		return err
	}
	if len(keys) == 0 {
		return fault.New(fault.Validation, "the profile %s has no key for that", fault.Quote(p.Name))
	}
	_, err = terminal.Press(ctx, keys, keyDelivery)
	return err
}

func keysFor(p *profile.Profile, key turn.Key) ([]input.Key, error) {
	switch key {
	case turn.InterruptKey:
		return p.InterruptKey, nil
	case turn.DenyKey:
		return p.DenyKey, nil
	case turn.ClearKey:
		return p.ClearKey, nil
	case turn.DoneKey:
		return p.Question.DoneKey, nil
	default:
		named, err := input.ParseKey(string(key))
		return []input.Key{named}, err
	}
}
