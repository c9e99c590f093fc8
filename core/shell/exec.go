package shell

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// Exec is a line for a shell or a REPL to run, or the answer to a command's question.
type Exec struct {
	Line string
	// WaitFor, if set, ends the wait when it is in the output, and only then.
	WaitFor *screen.Pattern
	// SearchPrompt lets WaitFor match in the prompt after a command that has finished, too.
	SearchPrompt bool
	Timeout      time.Duration
	// Entered is called once the line has been sent.
	Entered func()
}

// Exec enters a line, and waits until the command has finished or waits for input.
func (s *Shell) Exec(ctx context.Context, request Exec) (*session.Executed, error) {
	c, err := s.Enter(ctx, request.Line, request.Timeout)
	if err != nil {
		return nil, err
	}
	defer c.Release()
	request.Entered()

	awaited := fault.Quote(c.line) + " to finish"
	if request.WaitFor != nil {
		awaited = request.WaitFor.String() + " in the output of " + fault.Quote(c.line)
	}
	var latest progress
	started := time.Now()
	check := func(session.View) (session.Verdict, error) {
		observed, isOver, err := c.isOver(ctx, request)
		latest = observed
		return session.Verdict{Met: isOver, Recheck: session.PollInterval(time.Since(started), longestPoll)}, err
	}
	outcome, err := s.session.Until(ctx, session.Condition{Awaited: awaited, Check: check}, time.Until(c.deadline))
	if err != nil {
		return nil, err
	}
	result, err := c.conclude(ctx, latest)
	if err != nil || outcome.Met {
		return result, err
	}
	failure := outcome.Unmet(awaited, c.timeout).
		With("output", result.Output).
		With("finished", result.Finished).
		With("truncated", result.Truncated)
	if outcome.IsRunning() {
		failure.Suggestion = request.timeoutAdvice(result)
	}
	return nil, failure
}

// isOver reports whether Exec can return: the awaited text is there or, without one, the command no longer runs.
func (c *Command) isOver(ctx context.Context, request Exec) (progress, bool, error) {
	observed, err := c.observe(ctx)
	if err != nil || request.WaitFor == nil {
		return observed, observed.stage != running, err
	}
	found, err := c.shows(observed, request)
	if err != nil || !found || observed.stage != running {
		return observed, found, err
	}
	// The match may be in a prompt that is being drawn, or the command may be about to end.
	if _, err := c.settle(ctx); err != nil {
		return observed, false, err
	}
	observed, err = c.observe(ctx)
	if err != nil {
		return observed, false, err
	}
	found, err = c.shows(observed, request)
	return observed, found, err
}

// shows reports whether the awaited text is there. A prompt at which the command waits counts as its output.
func (c *Command) shows(observed progress, request Exec) (bool, error) {
	output, _ := c.outputAt(observed)
	text := strings.TrimRight(output, "\n")
	waitsAtPrompt := observed.stage == prompting || observed.stage == incomplete
	if waitsAtPrompt || (request.SearchPrompt && observed.stage != running) {
		text += "\n" + observed.prompt.text
	}
	return request.WaitFor.Matches(text)
}

// timeoutAdvice says what to do about a command whose time has run out.
func (e Exec) timeoutAdvice(result *session.Executed) string {
	switch {
	case result.Finished:
		return "The command has finished without writing that."
	case result.Waiting:
		return "The command waits for input without having written that. The next exec answers it."
	case e.WaitFor != nil:
		return "The command is still running. Compare its output with the text or, if it is slow, raise the timeout."
	default:
		return "The command is still running. Raise the timeout or, if it never ends, give a text to wait for."
	}
}
