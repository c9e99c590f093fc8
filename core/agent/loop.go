package agent

import (
	"time"

	"github.com/google/uuid"

	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

const (
	forever = 100 * 365 * 24 * time.Hour
	// Files and the kernel announce nothing, so they are polled while the machine may be waiting for them. The
	// interval is a share of the time for which the screen has been quiet, within these bounds.
	shortestPoll = 10 * time.Millisecond
	longestPoll  = 500 * time.Millisecond
	quietShare   = 20
	// restFactor times the cost of an observation is slept after it, so that a flood of output leaves time over.
	restFactor = 4
)

// run is the agent's goroutine. It returns why no more turns can follow.
func (a *Agent) run() *fault.Error {
	for {
		started := time.Now()
		a.observe()
		if a.isGone() {
			return a.whyGone()
		}
		if a.failing != nil && !a.ready {
			return a.failing
		}
		effects, moved := a.machine.Step()
		for _, effect := range effects {
			a.carryOut(effect)
		}
		if !moved {
			a.sleep(time.Since(started))
		}
	}
}

// observe hands what has happened to the machine, and publishes it.
func (a *Agent) observe() {
	view, err := a.terminal.View(0)
	if err != nil {
		panic(err) // The session has failed by a panic of its own, and the agent fails with it.
	}
	// The state has the screen's hash, but follows it only between turns.
	hashChanged := a.current == nil && view.Hash() != a.view.Hash()
	if view.Revision() != a.view.Revision() {
		a.updatedAt = time.Now()
	}
	a.view = view
	hooksRan := a.hooks.Read()
	events := a.adapter.Observe(view, a.machine.Phase())
	a.machine.Observe(time.Now(), events)
	if hashChanged || hooksRan || a.conversation.Changes != a.publishedChanges {
		a.publish()
	}
}

// sleep waits for output, a caller, a timeout of the machine's or the next poll. At rest between turns, only the
// first two wake it.
func (a *Agent) sleep(observationCost time.Duration) {
	rest := restFactor * observationCost
	pause := forever
	if a.machine.NeedsPolling() {
		pause = max(shortestPoll, rest, min(time.Since(a.updatedAt)/quietShare, longestPoll))
	}
	if left, ok := a.machine.Timeout(); ok {
		pause = min(pause, left)
	}
	updated := a.view.Updated()
	a.unlocked(func() {
		time.Sleep(rest)
		select {
		case <-updated:
		case <-a.wake:
		case <-a.ctx.Done():
		case <-time.After(pause):
		}
	})
}

func (a *Agent) carryOut(effect turn.Effect) {
	switch effect := effect.(type) {
	case turn.Input:
		a.send(effect)
		return
	case turn.Ready:
		a.ready = true
		a.beginNext()
	case turn.Opened:
		a.startedWithPrompt = a.startedWithPrompt || !a.ready
		a.open(&turnRecord{taken: true}, effect.FirstMessage)
	case turn.Taken:
		a.current.taken = true
	case turn.Offered:
		a.pending = &thread.Interrupt{ID: uuid.NewString(), Value: dialogOf(effect), Resumable: true}
	case turn.Withdrawn:
		a.pending = nil
	case turn.Failed:
		a.noteFailure(a.withScreen(effect.Err))
	case turn.Finished:
		a.finish(effect.Outcome)
		a.beginNext()
	}
	a.publish()
}

func (a *Agent) send(input turn.Input) {
	var err error
	a.unlocked(func() { err = a.adapter.Send(a.ctx, input) })
	if err != nil {
		a.noteFailure(fault.From(err))
		a.machine.Fail()
	}
}

func (a *Agent) noteFailure(failure *fault.Error) {
	if a.failing == nil {
		a.failing = failure
	}
}

// withScreen returns a failure that also shows the current screen.
func (a *Agent) withScreen(failure *fault.Error) *fault.Error {
	shown := a.view.Failure(failure.Code, "%s", failure.Message)
	shown.Retryable = failure.Retryable
	if failure.Suggestion != "" {
		shown.Suggest("%s", failure.Suggestion)
	}
	for key, value := range failure.Context {
		shown = shown.With(key, value)
	}
	return shown
}

// beginNext begins the first turn of the queue, if the program is free for one.
func (a *Agent) beginNext() {
	isIdle := a.ready && a.current == nil && !a.isGone()
	if !isIdle || len(a.queue) == 0 || !a.adapter.Free() {
		return
	}
	next := a.queue[0]
	a.queue = a.queue[1:]
	a.open(next, len(a.conversation.Messages))
	a.machine.Ask(next.id, next.prompt)
}

func (a *Agent) open(t *turnRecord, firstMessage int) {
	t.firstMessage = firstMessage
	a.current = t
	a.latest = t
	a.failure = nil
	a.reported = ""
}

func (a *Agent) finish(outcome turn.Outcome) {
	t := a.current
	t.ended = true
	t.endMessage = len(a.conversation.Messages)
	t.outcome = outcome
	t.commandOutput = a.conversation.Progress().CommandOutput
	t.failure = a.failing
	// A prompt that the script lacks explains the turn better than the API error that the agent has seen.
	if a.Model != nil {
		if unscripted := a.Model.TakeUnscripted(); unscripted != nil {
			t.failure = a.withScreen(unscripted)
			a.machine.Fail()
		}
	}
	// The message keeps the error, because the next turn may clear the state's own at once.
	if t.firstMessage < t.endMessage {
		a.conversation.Messages[t.firstMessage].Error = threadError(t.failure)
	}
	a.current = nil
	a.pending = nil
	a.failing = nil
	a.failure = t.failure
}

func (a *Agent) isGone() bool { return a.view.Exit != nil || a.ctx.Err() != nil }

func (a *Agent) whyGone() *fault.Error {
	exit := a.view.Exit
	if exit == nil {
		return fault.New(fault.SessionExited, "the session was closed")
	}
	return a.adviseResuming(a.view.Failure(fault.SessionExited, "%s %v", a.profile.Name, exit).With("exit", exit))
}

// shutDown fails the current turn and the queued ones. It leaves the queue in the state, to show what was never typed.
func (a *Agent) shutDown(failure *fault.Error) {
	a.stop()
	if a.current != nil {
		a.failing = failure
		a.conversation.Close()
		a.finish(turn.Done)
	}
	for _, queued := range a.queue {
		queued.ended = true
		queued.failure = failure
	}
	a.pending = nil
	a.failure = failure
	a.over = true
	a.publish()
}
