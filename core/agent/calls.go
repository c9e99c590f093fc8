package agent

import (
	"context"
	"maps"
	"time"

	"github.com/google/uuid"

	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Answer is a reply to a dialog.
type Answer = turn.Answer

// Ask submits a prompt after those before it. It returns when its turn has ended or waits for an answer or,
// without wait, as soon as the prompt has been taken.
func (a *Agent) Ask(ctx context.Context, prompt string, wait bool, timeout time.Duration) (*Turn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	t, err := a.enqueue(uuid.NewString(), prompt, len(a.queue))
	if err != nil {
		return nil, err
	}
	a.dispatch()
	err = a.await(ctx, timeout, "the reply to "+fault.Quote(prompt), func() bool {
		takenIsEnough := t.taken && !wait
		return takenIsEnough || t.ended || a.pending != nil
	})
	// A prompt that is still queued must not be typed after its caller has gone.
	unsent := a.unqueue(t.id)
	if err != nil {
		return nil, err
	}
	if unsent != nil && !t.ended {
		return nil, a.view.Failure(fault.UnexpectedDialog, "a dialog waits for an answer, so the prompt was not sent").
			Suggest("Approve, deny or answer it first.")
	}
	return a.report(t)
}

// WaitIdle returns when no turn is running or queued, or one waits for an answer.
func (a *Agent) WaitIdle(ctx context.Context, timeout time.Duration) (*Turn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if err := a.await(ctx, timeout, a.profile.Name+" to be idle", a.isAtRest); err != nil {
		return nil, err
	}
	if a.over {
		return nil, copyOf(a.failure)
	}
	return a.report(a.latest)
}

// isAtRest reports whether nothing more will happen until a caller or a person acts.
func (a *Agent) isAtRest() bool {
	if a.pending != nil || a.over {
		return true
	}
	hasTurns := a.current != nil || len(a.queue) > 0
	return a.ready && !hasTurns && a.adapter.Free()
}

// Answer answers the dialog that shows, or is about to, and waits as Ask does.
func (a *Agent) Answer(ctx context.Context, answer Answer, wait bool, timeout time.Duration) (*Turn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if err := a.await(ctx, timeout, "a dialog", a.isAtRest); err != nil {
		return nil, err
	}
	if err := a.checkAnswerable(); err != nil {
		return nil, err
	}
	t := a.latest
	if err := a.resume(a.pending.ID, answer); err != nil {
		return nil, err
	}
	a.dispatch()
	err := a.await(ctx, timeout, "the turn to go on", func() bool {
		turnEnded := a.ready && t.ended // A dialog at the launch belongs to no turn.
		return !wait || turnEnded || a.isAtRest()
	})
	if err != nil {
		return nil, err
	}
	return a.report(t)
}

// checkAnswerable keeps an answer from reaching another dialog than the one that its caller has seen.
func (a *Agent) checkAnswerable() error {
	switch {
	case a.pending == nil && a.failure != nil:
		return copyOf(a.failure)
	case a.pending == nil:
		return a.view.Failure(fault.InvalidInput, "no dialog waits for an answer, so nothing was typed")
	case a.reported != "" && a.reported != a.pending.ID:
		const message = "the dialog that was returned has gone, and another one shows, so nothing was typed"
		return a.view.Failure(fault.InvalidInput, message).Suggest("Wait for idle to see the new one.")
	default:
		return nil
	}
}

// Interrupt stops the turn that is running, if there is one, and waits for its end.
func (a *Agent) Interrupt(ctx context.Context, timeout time.Duration) (*Turn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.cancel(a.current)
	t := a.latest
	a.dispatch()
	if err := a.await(ctx, timeout, "the turn to stop", func() bool { return t.ended }); err != nil {
		return nil, err
	}
	return a.report(t)
}

// await blocks until a condition holds. The agent must be locked. awaited completes "waiting for".
func (a *Agent) await(ctx context.Context, timeout time.Duration, awaited string, holds func() bool) error {
	expired := time.After(timeout)
	a.nudge()
	var err error
	for err == nil && !holds() {
		changed := a.changed
		a.unlocked(func() {
			select {
			case <-changed:
			case <-ctx.Done():
				err = fault.New(fault.Cancelled, "cancelled while waiting for %s", awaited)
			case <-expired:
				err = a.timedOut(timeout, awaited)
			}
		})
	}
	return err
}

func (a *Agent) timedOut(timeout time.Duration, awaited string) error {
	view, err := a.terminal.View(0)
	if err != nil {
		return err
	}
	return view.Failure(fault.Timeout, "timed out after %d ms waiting for %s", timeout.Milliseconds(), awaited).
		Suggest("If %s is only slow, raise the timeout.", a.profile.Name)
}

// copyOf gives each caller a failure of its own, in which that caller's secrets can be hidden.
func copyOf(failure *fault.Error) error {
	copied := *failure
	copied.Context = maps.Clone(failure.Context)
	return &copied
}
