// Package agent holds a conversation with a program in a session: a coding agent or any REPL.
//
// One goroutine for each agent does all the observing and typing. It hands its adapter's events to the turn's state
// machine, and carries out the machine's effects. Callers leave prompts and answers for it, and wait for the state
// that it publishes. docs/internals/agents.md has the whole picture.
//
//	profile       how to start and read an agent: the built-in profiles and e2e.toml
//	workspace     the directories, settings and environment that it runs in
//	login         checking and making its login
//	model         the scripted stand-in for its model
//	adapter       one for each agent: its screen, hooks and transcripts into events
//	event         the events that all agents share
//	conversation  the messages that those events add up to
//	turn          the state machine
package agent

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Agent is a session with its conversation. Its methods may be called from any goroutine.
type Agent struct {
	// Model is nil when the agent uses the real service.
	Model     *model.Server
	Workspace *workspace.Workspace
	// Command starts the agent's program.
	Command workspace.Command

	profile  *profile.Profile
	terminal adapter.Terminal
	// handle is the session's number.
	handle int64
	// args and request are the launch's. earlier is nil unless the agent was restored or resumed.
	args    []string
	request json.RawMessage
	earlier *Resumption

	ctx  context.Context
	stop context.CancelFunc
	// wake makes the goroutine observe at once, and stopped is closed when it has ended.
	wake    chan struct{}
	stopped chan struct{}

	// mu guards all that follows. The goroutine holds it except while it sleeps or sends input.
	mu sync.Mutex
	// adapter and machine are nil in an agent that was restored.
	adapter      adapter.Adapter
	machine      *turn.Machine
	conversation *conversation.Conversation
	hooks        *adapter.HookLog
	// view is the screen as it was last observed, and updatedAt is when the program last wrote anything.
	view      session.View
	updatedAt time.Time

	// ready says that the program has started, and over that it has gone.
	ready bool
	over  bool
	// startedWithPrompt says that the last argument was a prompt.
	startedWithPrompt bool
	// resuming says that a successor is being started.
	resuming bool
	// current is nil between turns. latest is never nil.
	current *turnRecord
	latest  *turnRecord
	queue   []*turnRecord
	// accepted has the id of every message that was ever queued.
	accepted map[string]bool
	// pending is the dialog that waits for an answer, or nil.
	pending *thread.Interrupt
	// reported is the id of the dialog that a caller was last shown, until that caller answers it.
	reported string
	// failing is the first failure of the current turn, which is reported when the turn has ended.
	failing *fault.Error
	// failure is the latest turn's, or else the reason why the agent is over.
	failure *fault.Error

	// revision counts the changes of the state. changed is closed at the next one.
	revision int64
	changed  chan struct{}
	// publishedChanges is the conversation's count of changes at the latest revision.
	publishedChanges int
}

// turnRecord is what the callers need to know of one turn, from the queue to its end.
type turnRecord struct {
	// id is that of the prompt's message. It and prompt are "" for a turn that no caller has asked for.
	id     string
	prompt string
	taken  bool
	ended  bool
	// firstMessage and endMessage bound the turn's messages, including its subagents'.
	firstMessage int
	endMessage   int
	outcome      turn.Outcome
	// commandOutput is the reply to a shell escape, whatever the model has said about it. It is nil for other prompts.
	commandOutput *string
	failure       *fault.Error
}

// Start follows the program in a session until it ends.
func (a *Agent) Start(terminal adapter.Terminal, handle int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.terminal = terminal
	a.handle = handle
	a.view, _ = terminal.View(0) // A new session has not failed.
	if a.over {
		return // It was restored.
	}
	a.adapter.Attach(terminal)
	a.updatedAt = time.Now()
	go func() {
		defer close(a.stopped)
		a.mu.Lock()
		defer a.mu.Unlock()
		defer fault.Recover(a.shutDown)
		a.shutDown(a.run())
	}()
}

// Stop ends the goroutine and the scripted model. It leaves the workspace.
func (a *Agent) Stop() {
	a.stop()
	if a.terminal != nil {
		<-a.stopped
	}
	if a.Model != nil {
		a.Model.Close()
	}
}

// Profile returns the agent's profile.
func (a *Agent) Profile() *profile.Profile { return a.profile }

// unlocked does work that may block, and lets the others in meanwhile.
func (a *Agent) unlocked(work func()) {
	a.mu.Unlock()
	defer a.mu.Lock()
	work()
}

// publish wakes all who wait for a change of the state.
func (a *Agent) publish() {
	a.revision++
	a.publishedChanges = a.conversation.Changes
	close(a.changed)
	a.changed = make(chan struct{})
}

// nudge makes the goroutine observe. Input that a program does not echo would not wake it.
func (a *Agent) nudge() {
	select {
	case a.wake <- struct{}{}:
	default:
	}
}
