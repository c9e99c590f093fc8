// Package agent holds a conversation with a program in a session: Claude Code, Codex or any REPL.
//
// One goroutine for each agent does all the typing and looking. Callers leave commands for it, and
// wait for the state that it publishes.
package agent

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/thread"
)

const (
	forever = 100 * 365 * 24 * time.Hour
	// lookShare keeps looking at a flood of output to a part of the time.
	lookShare = 4
	// The longer a screen has been quiet, the less often the files and the kernel are asked.
	quietShare, longestPoll = 20, 500 * time.Millisecond
	// keySettle bounds the wait for a key's effect in a program that keeps animating.
	keySettle = 300 * time.Millisecond
)

// program is the part that differs between a coding agent and a REPL. Its methods are called with the agent locked.
type program interface {
	// look takes in what has happened. again asks for another look soon, even if the screen stays as it is.
	look() (_ activity, again bool)
	// free says that no turn of a person's has begun since the last one ended.
	free() bool
	// start returns when the program is ready for a prompt.
	start() error
	// run enters a turn's prompt, if it has one, and returns at the turn's end.
	run(*turn) error
}

// turn is one prompt's way through the agent.
type turn struct {
	id string
	// prompt is "" for a turn that a person has started at the keyboard.
	prompt string
	// cancelled asks for an interrupt, and interrupted says that there was one.
	cancelled, interrupted, denied bool
	taken, ended                   bool
	// first and end bound the turn's messages, its subagents' included.
	first, end int
	failure    *fault.Error
}

// unpromptedTurn is one for which we have nothing to type.
func unpromptedTurn() *turn { return &turn{id: uuid.NewString(), taken: true} }

// Agent is a session with its conversation.
type Agent struct {
	// Model is nil when the agent uses the real service.
	Model     *model.Server
	Workspace *Workspace
	profile   *Profile
	session   *session.Session
	handle    int64
	program   program
	ctx       context.Context
	stop      context.CancelFunc
	// wake tells the goroutine of a new command, and stopped is closed when it has ended.
	wake, stopped chan struct{}

	mu        sync.Mutex
	view      session.View
	updatedAt time.Time
	activity  activity
	polling   bool
	hooks     hookLog
	main      *chain
	// ready says that the program has started, and over that it has gone.
	ready, over bool
	current     *turn
	latest      *turn
	queue       []*turn
	// sent has the id of every message that was ever accepted.
	sent map[string]bool
	// pending is the dialog that waits for an answer, and answer what was chosen in the latest one.
	pending *thread.Interrupt
	answer  *choice
	// reported is the id of the dialog that a turn has last shown to a caller, until that has answered it.
	reported string
	failure  *fault.Error
	// revision counts the changes of the state. changed is closed at the next one.
	revision int64
	changed  chan struct{}
	// published is the conversation's count of changes at the latest revision.
	published int
}

// New prepares an agent. Call it before the program starts, and Start after.
func New(w *Workspace, scripted *model.Server) *Agent {
	a := &Agent{
		Model: scripted, Workspace: w, profile: w.profile, sent: map[string]bool{}, latest: &turn{ended: true},
		wake: make(chan struct{}, 1), stopped: make(chan struct{}), changed: make(chan struct{}),
		main:  &chain{conversation: &conversation{dir: w.Dir, todos: []thread.Todo{}, files: map[string]thread.File{}}},
		hooks: hookLog{tail: tail{path: w.path(hookLogName)}},
	}
	a.ctx, a.stop = context.WithCancel(context.Background())
	if a.program = (&repl{Agent: a}); a.profile.Format != "" {
		a.program = &coder{Agent: a, transcripts: newTranscripts(w, a.main)}
	}
	return a
}

// Start follows the program in a session until it ends.
func (a *Agent) Start(s *session.Session, handle int64) {
	a.session, a.handle, a.updatedAt = s, handle, time.Now()
	a.view, _ = s.View(0) // a new session has not failed
	go func() {
		defer close(a.stopped)
		a.mu.Lock()
		defer a.mu.Unlock()
		defer fault.Recover(a.shutDown)
		a.shutDown(a.converse())
	}()
}

// Stop ends the goroutine and the scripted model. It leaves the workspace.
func (a *Agent) Stop() {
	if a.stop(); a.session != nil {
		<-a.stopped
	}
	if a.Model != nil {
		a.Model.Close()
	}
}

// Profile returns the agent's profile.
func (a *Agent) Profile() *Profile { return a.profile }

// converse runs turn after turn, and returns why no more can follow.
func (a *Agent) converse() *fault.Error {
	if err := a.program.start(); err != nil && !a.gone() {
		return fault.From(err)
	}
	a.ready = !a.gone()
	a.advance()
	for a.until(func() bool {
		return a.current != nil || a.activity == working || a.activity == blocked && a.failure == nil
	}, forever) {
		if a.current == nil {
			a.begin(unpromptedTurn())
		}
		err := a.program.run(a.current)
		if a.gone() {
			break
		}
		a.finish(err)
		a.advance()
	}
	if a.view.Exit == nil {
		return fault.New(fault.SessionExited, "the session was closed")
	}
	return a.view.Failure(fault.SessionExited, "%s %v", a.profile.Name, a.view.Exit).With("exit", a.view.Exit)
}

func (a *Agent) debounce() time.Duration { return duration(a.profile.DebounceMs, defaultDebounce) }

func (a *Agent) gone() bool { return a.view.Exit != nil || a.ctx.Err() != nil }

// shutDown leaves the queue in the state, to show what was never typed.
func (a *Agent) shutDown(failure *fault.Error) {
	if a.stop(); a.current != nil {
		a.finish(failure)
	}
	for _, t := range a.queue {
		t.ended, t.failure = true, failure
	}
	a.failure, a.over = failure, true
	a.publish()
}

// advance begins the next turn, if the program is free for one.
func (a *Agent) advance() {
	if a.ready && a.current == nil && len(a.queue) > 0 && !a.gone() && a.program.free() {
		next := a.queue[0]
		a.queue = a.queue[1:]
		a.begin(next)
	}
	a.publish()
}

func (a *Agent) begin(t *turn) {
	a.current, a.latest, a.failure, a.reported, t.first = t, t, nil, "", len(a.main.messages)
	if t.prompt != "" {
		a.main.echo(t.id, t.prompt)
	} else {
		a.main.join()
	}
	a.publish()
}

func (a *Agent) take(t *turn) {
	t.taken = true
	a.publish()
}

func (a *Agent) finish(err error) {
	t := a.current
	if err != nil {
		t.failure = fault.From(err)
	}
	if a.Model != nil {
		if unscripted := a.Model.TakeUnscripted(); unscripted != nil {
			t.failure = a.view.Failure(unscripted.Code, "%s", unscripted.Message).Suggest("%s", unscripted.Suggestion).With("prompt", unscripted.Context["prompt"])
		}
	}
	if a.main.close(); t.first < len(a.main.messages) { // the state's own error may be cleared at once, by the next turn
		a.main.messages[t.first].Error = threadError(t.failure)
	}
	a.current, a.pending, a.failure, t.ended, t.end = nil, nil, t.failure, true, len(a.main.messages)
}

func (a *Agent) offer(dialog *Dialog) {
	a.pending, a.answer = &thread.Interrupt{ID: uuid.NewString(), Value: dialog, Resumable: true}, nil
	a.publish()
}

func (a *Agent) withdraw() {
	a.pending = nil
	a.publish()
}

func (a *Agent) publish() {
	a.revision, a.published = a.revision+1, a.main.changes
	close(a.changed)
	a.changed = make(chan struct{})
}

// until looks at the program until a condition holds, and reports whether it does. It gives up at the
// timeout or when the program has gone. At rest between turns it wakes only for output and commands.
func (a *Agent) until(holds func() bool, timeout time.Duration) bool {
	deadline := time.Now().Add(timeout)
	for {
		started := time.Now()
		a.look()
		met := holds()
		if a.main.changes != a.published {
			a.publish()
		}
		if met || a.gone() || !started.Before(deadline) {
			return met && !a.gone()
		}
		pause, cost := time.Until(deadline), time.Since(started)
		if a.polling || a.current != nil || !a.ready {
			pause = min(pause, max(filePoll, lookShare*cost, min(time.Since(a.updatedAt)/quietShare, longestPoll)))
		}
		updated := a.view.Updated()
		_ = a.unlocked(func() error {
			time.Sleep(lookShare * cost)
			select {
			case <-updated:
			case <-a.wake:
			case <-a.ctx.Done():
			case <-time.After(pause):
			}
			return nil
		})
	}
}

func (a *Agent) look() {
	view, err := a.session.View(0)
	if err != nil {
		panic(err) // the session has failed by a panic of its own, and the agent fails with it
	}
	if a.current == nil && view.Hash() != a.view.Hash() {
		a.main.changes++ // the state has the hash
	}
	if view.Revision() != a.view.Revision() {
		a.updatedAt = time.Now()
	}
	if a.view = view; a.hooks.read() {
		a.main.changes++
	}
	a.activity, a.polling = a.program.look()
}

func (a *Agent) unlocked(work func() error) error {
	a.mu.Unlock()
	defer a.mu.Lock()
	return work()
}

func (a *Agent) settle() {
	_ = a.unlocked(func() error { // a failed session fails the look too
		_, err := a.session.Settle(a.ctx, session.Settle{Limit: keySettle})
		return err
	})
	a.look()
}

// press returns when the program has read a key and reacted to it.
func (a *Agent) press(key Key) error {
	if key.keys == nil {
		return fault.New(fault.Validation, "the profile %s has no key for that", fault.Quote(a.profile.Name))
	}
	err := a.unlocked(func() error {
		_, err := a.session.Press(a.ctx, key.keys, session.Delivery{Timeout: reactionLimit, Settle: session.Settle{Limit: keySettle}})
		return err
	})
	a.look()
	return err
}
