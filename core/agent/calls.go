package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Turn is where a turn stands when a call returns.
type Turn struct {
	// Status is done, needs_approval, needs_answer, denied, interrupted or running.
	Status string `json:"status"`
	// Reply is the assistant's last text.
	Reply     string         `json:"reply"`
	ToolCalls []ToolCall     `json:"tool_calls"`
	Todos     []thread.Todo  `json:"todos"`
	Dialog    *Dialog        `json:"dialog"`
	Screen    *screen.Screen `json:"screen"`
}

// Summary is what a trace shows.
func (t *Turn) Summary() string { return t.Status }

// ToolCall is a tool part, for the method table's callers. Output is nil until there is one.
type ToolCall struct {
	ID      string          `json:"id"`
	Name    string          `json:"name"`
	Input   json.RawMessage `json:"input"`
	Output  any             `json:"output"`
	IsError bool            `json:"is_error"`
	// Subagent is what the subagent that the call has started did, if it has started one.
	Subagent *Work `json:"subagent"`
}

// Work is what an agent has said and done in a run of messages.
type Work struct {
	Prompt    string     `json:"prompt"`
	Reply     string     `json:"reply"`
	ToolCalls []ToolCall `json:"tool_calls"`
}

func workOf(messages []thread.Message, subagents map[string]thread.Transcript[thread.Message]) *Work {
	work := &Work{ToolCalls: []ToolCall{}}
	for _, message := range messages {
		for _, part := range message.Parts {
			switch {
			case message.Role == thread.User:
				work.Prompt = cmp.Or(work.Prompt, *part.Text)
			case part.Type == thread.TextPart:
				work.Reply = *part.Text
			case part.Type == thread.ToolPart:
				call := ToolCall{ID: part.ToolCallID, Name: part.ToolName, Input: part.Input, Output: part.Output, IsError: part.IsError}
				if inner, ok := subagents[part.ToolCallID]; ok {
					call.Subagent = workOf(inner.Messages, inner.Subagents)
				}
				work.ToolCalls = append(work.ToolCalls, call)
			}
		}
	}
	return work
}

// await blocks until a condition holds. The agent must be locked.
func (a *Agent) await(ctx context.Context, timeout time.Duration, awaited string, holds func() bool) error {
	expired := time.After(timeout)
	a.nudge()
	for !holds() {
		changed := a.changed
		if err := a.unlocked(func() error {
			select {
			case <-changed:
				return nil
			case <-ctx.Done():
				return fault.New(fault.Cancelled, "cancelled while waiting for %s", awaited)
			case <-expired:
			}
			view, err := a.session.View(0)
			if err != nil {
				return err
			}
			return view.Failure(fault.Timeout, "timed out after %d ms waiting for %s", timeout.Milliseconds(), awaited).
				Suggest("If %s is only slow, raise the timeout.", a.profile.Name)
		}); err != nil {
			return err
		}
	}
	return nil
}

// copyOf lets each caller's secrets be hidden in a failure of its own.
func copyOf(failure *fault.Error) error {
	if failure == nil {
		return nil
	}
	copied := *failure
	copied.Context = maps.Clone(failure.Context)
	return &copied
}

// WaitReady waits until the program takes prompts. A dialog before that is an error, unless it is allowed.
func (a *Agent) WaitReady(ctx context.Context, allowDialog bool) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	awaited := a.profile.Name + " to be ready"
	if a.profile.Format == "" {
		awaited = "a prompt that matches " + a.profile.Prompt.String()
	}
	err := a.await(ctx, a.profile.LaunchTimeout(), awaited, func() bool { return a.ready || a.pending != nil || a.failure != nil })
	switch {
	case err != nil || a.ready:
		return err
	case a.failure != nil && a.failure.Code == fault.SessionExited:
		return a.view.Failure(fault.LaunchFailed, "%s %v while starting", a.profile.Name, a.view.Exit).With("exit", a.view.Exit)
	case a.failure != nil || allowDialog:
		return copyOf(a.failure)
	}
	return a.view.Failure(fault.UnexpectedDialog, "%s shows a dialog while starting", a.profile.Name).
		Suggest("Add the setting that prevents it to the profile's config, or launch with allow_dialog and answer it.")
}

// Ask submits a prompt after those before it. It returns when its turn has ended or waits for an
// answer or, without wait, as soon as the prompt has been taken.
func (a *Agent) Ask(ctx context.Context, prompt string, wait bool, timeout time.Duration) (*Turn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	t, err := a.enqueue(uuid.NewString(), prompt, false)
	if err != nil {
		return nil, err
	}
	a.dispatch()
	err = a.await(ctx, timeout, "the reply to "+fault.Quote(prompt), func() bool { return t.ended || a.pending != nil || t.taken && !wait })
	if a.unqueue(t.id) != nil && err == nil && !t.ended {
		err = a.view.Failure(fault.UnexpectedDialog, "a dialog waits for an answer, so the prompt was not sent").Suggest("Approve, deny or answer it first.")
	}
	return a.report(t, err)
}

// WaitIdle returns when no turn is running or queued, or one waits for an answer.
func (a *Agent) WaitIdle(ctx context.Context, timeout time.Duration) (*Turn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	err := a.await(ctx, timeout, a.profile.Name+" to be idle", func() bool { return !a.isRunning() })
	if err == nil && a.over {
		err = copyOf(a.failure)
	}
	return a.report(a.latest, err)
}

func (a *Agent) isRunning() bool {
	return a.pending == nil && !a.over && (a.current != nil || len(a.queue) > 0 || !a.ready || !a.program.free())
}

// Answer answers the dialog that shows, or is about to, and waits as Ask does.
func (a *Agent) Answer(ctx context.Context, answer Answer, wait bool, timeout time.Duration) (*Turn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if err := a.await(ctx, timeout, "a dialog", func() bool { return !a.isRunning() }); err != nil {
		return nil, err
	}
	if a.pending == nil {
		return nil, cmp.Or[error](copyOf(a.failure), a.view.Failure(fault.InvalidInput, "no dialog waits for an answer, so nothing was typed"))
	}
	if a.reported != "" && a.reported != a.pending.ID {
		return nil, a.view.Failure(fault.InvalidInput, "the dialog that was returned has gone, and another one shows, so nothing was typed").
			Suggest("Wait for idle to see the new one.")
	}
	t := a.latest
	if err := a.resume(a.pending.ID, answer); err != nil {
		return nil, err
	}
	a.dispatch()
	return a.report(t, a.await(ctx, timeout, "the turn to go on", func() bool { return !wait || !a.isRunning() || a.ready && t.ended }))
}

// Interrupt stops the turn that is running, if there is one, and waits for its end.
func (a *Agent) Interrupt(ctx context.Context, timeout time.Duration) (*Turn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.cancel(a.current)
	t := a.latest
	a.dispatch()
	return a.report(t, a.await(ctx, timeout, "the turn to stop", func() bool { return t.ended }))
}

func (a *Agent) report(t *turn, err error) (*Turn, error) {
	if err = cmp.Or(err, copyOf(t.failure)); err != nil {
		return nil, err
	}
	result := &Turn{Status: "done", Todos: a.main.todos, Screen: a.view.Screen()}
	switch a.reported = ""; {
	case a.pending != nil && (!t.ended || !a.ready):
		a.reported = a.pending.ID
		if result.Status, result.Dialog = "needs_answer", a.pending.Value.(*Dialog); result.Dialog.Kind == Permission {
			result.Status = "needs_approval"
		}
	case !t.ended:
		result.Status = "running"
	case t.denied:
		result.Status = "denied"
	case t.interrupted:
		result.Status = "interrupted"
	}
	own := slices.Clone(a.main.messages[t.first:])
	if len(own) > 0 {
		own[0].ParentID = nil
	}
	shown := own.View()
	if t.ended {
		later := a.main.messages[t.end:]
		shown.Messages = slices.DeleteFunc(shown.Messages, func(message thread.Message) bool {
			return slices.ContainsFunc(later, func(other thread.Message) bool { return other.ID == message.ID })
		})
	}
	work := workOf(shown.Messages, shown.Subagents)
	result.Reply, result.ToolCalls = work.Reply, work.ToolCalls
	return result, nil
}

// Events returns the payloads of the hook events with a name, or of all, once there are at least count.
func (a *Agent) Events(ctx context.Context, name string, count int, timeout time.Duration) ([]json.RawMessage, error) {
	if name != "" && !slices.Contains(a.profile.HookEvents, name) {
		return nil, fault.Unknown(fault.Validation, "hook event", name, a.profile.HookEvents)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for deadline := time.Now().Add(timeout); ; {
		a.hooks.read()
		events := slices.DeleteFunc(append([]json.RawMessage{}, a.hooks.events...), func(event json.RawMessage) bool {
			return name != "" && gjson.GetBytes(event, "hook_event_name").Str != name
		})
		switch {
		case len(events) >= count:
			return events, nil
		case a.over:
			return nil, copyOf(a.failure)
		case ctx.Err() != nil:
			return nil, fault.New(fault.Cancelled, "cancelled while waiting for a hook event")
		case time.Now().After(deadline):
			return nil, a.view.Failure(fault.Timeout, "timed out after %d ms with %d of %d %s events", timeout.Milliseconds(), len(events), count, strings.TrimSpace(name+" hook"))
		}
		_ = a.unlocked(func() error { time.Sleep(filePoll); return nil }) // a hook may run while the screen stays as it is
	}
}
