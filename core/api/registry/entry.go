package registry

import (
	"sync/atomic"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
	"github.com/tuiharness/tuiharness/core/testrun"
)

// Entry is an open session.
type Entry struct {
	ID      int64
	Session *session.Session
	Shell   *shell.Shell
	Owner   Owner
	Inputs  InputQueue
	// Keyboard may be used only by the call whose turn it is in Inputs.
	Keyboard input.Keyboard
	Unread   *transcript.Unread
	// SpawnParams has what the session was started with, for a restart. It is nil for a restored session.
	SpawnParams any
	// InGroup and Member are nil for a session outside any group.
	InGroup *Group
	Member  *testrun.Member
	// Agent is nil unless the session holds a conversation.
	Agent *agent.Agent
	// DiffBase is the frame that the latest look in the format diff has reported.
	DiffBase atomic.Pointer[screen.Frame]
	Crashes  testrun.CrashGuard

	Name string
	// Command is the program with its arguments.
	Command        []string
	Cwd            string
	Emulator       string
	Theme          *screen.Theme
	DefaultTimeout time.Duration
	// Scrollback is how many rows of history the terminal keeps.
	Scrollback int

	// isClosing is guarded by the registry's lock.
	isClosing bool
}

// RequireAgent refuses a session that holds no conversation.
func (e *Entry) RequireAgent() error {
	if e.Agent == nil {
		return fault.New(fault.Validation, "session %d holds no conversation", e.ID).
			Suggest("Launch the program as an agent. The profile repl suits any program with a prompt.")
	}
	return nil
}

func (e *Entry) startAgent(handle int64) {
	e.Agent.Start(adapter.Live{Session: e.Session, Shell: e.Shell}, handle)
}

// End ends the session's program. The session keeps its handle.
func (e *Entry) End(signal proc.Signal, grace time.Duration) (session.View, error) {
	// A group removes the workspace itself, once it knows whether its test has failed.
	if e.Agent != nil && e.InGroup == nil {
		defer e.Agent.Workspace.Remove()
	}
	return e.endProgram(signal, grace)
}

func (e *Entry) endProgram(signal proc.Signal, grace time.Duration) (session.View, error) {
	defer e.Shell.Close()
	if e.InGroup != nil {
		e.InGroup.Leave(e.Member)
	}
	if e.Agent != nil {
		defer e.Agent.Stop()
	}
	last, err := e.Session.Close(signal, e.resolveGrace(grace))
	if e.InGroup != nil {
		e.Member.Ended(last.Exit)
	}
	return last, err
}

func (e *Entry) resolveGrace(grace time.Duration) time.Duration {
	switch {
	case grace != DefaultGrace:
		return grace
	case e.Agent != nil:
		return e.Agent.Profile().Grace(usualGrace)
	default:
		return usualGrace
	}
}
