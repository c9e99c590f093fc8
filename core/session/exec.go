package session

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session/internal/transcript"
)

// longestExecPoll bounds how late the end of a command that prints no prompt is noticed.
const longestExecPoll = 50 * time.Millisecond

// Exec is a line for a shell or a REPL to run.
type Exec struct {
	Line string
	// WaitFor, if set, ends the wait when it is in the output, whether or not the command has finished.
	WaitFor *screen.Pattern
	Timeout time.Duration
	// SettleLimit bounds each settle around the command.
	SettleLimit time.Duration
	// Entered is called once the line has been sent.
	Entered func()
}

// Executed is what a command has done in a shell or a REPL.
type Executed struct {
	// Output is the text that the command has printed, without its command line and the next prompt.
	Output string `json:"output"`
	// ExitCode is the command's exit code. It is null unless the shell reports it with an OSC 133 mark.
	ExitCode *int `json:"exit_code"`
	// Finished is true if the shell is back at its prompt or has ended. It is false if the awaited text came while
	// the command was still running.
	Finished bool `json:"finished"`
	// Truncated is true if the start of a very long output is missing.
	Truncated bool `json:"truncated"`
	// Screen is the screen at the end of the wait.
	Screen *screen.Screen `json:"screen"`
}

// execution is a command in progress.
type execution struct {
	session  *Session
	command  Exec
	deadline time.Time
	// promptMode is the terminal's mode while the shell reads a command.
	promptMode proc.Mode
	// transcript is guarded by the session's lock.
	transcript *transcript.Transcript
}

// Exec waits for a prompt, types a line, waits until the command has finished, and returns its output.
func (s *Session) Exec(ctx context.Context, command Exec) (*Executed, error) {
	e, err := s.enter(ctx, command)
	if err != nil {
		return nil, err
	}
	defer e.release()
	command.Entered()
	for {
		outcome, err := s.Until(ctx, e.done(), time.Until(e.deadline))
		if err != nil {
			return nil, err
		}
		if outcome.Met {
			result, err := e.confirm(ctx)
			if result != nil || err != nil {
				return result, err
			}
		}
		if outcome.Exit != nil || time.Now().After(e.deadline) {
			return nil, e.failure(outcome)
		}
	}
}

// done holds when the wait for the command seems to be over.
func (e *execution) done() Condition {
	line := fault.Quote(e.command.Line)
	pattern := e.command.WaitFor
	if pattern == nil {
		return polled(line+" to finish", func(view View) bool { return view.Exit != nil || e.isBackAtPrompt() })
	}
	return Condition{Awaited: pattern.String() + " in the output of " + line, Check: func(View) (Verdict, error) {
		found, err := pattern.Matches(e.outputSoFar())
		return Verdict{Met: found}, err
	}}
}

// polled is a condition on the system's state, which no event announces.
func polled(awaited string, holds func(View) bool) Condition {
	started := time.Now()
	return Condition{Awaited: awaited, Check: func(view View) (Verdict, error) {
		met := holds(view)
		return Verdict{Met: met, Recheck: pollInterval(time.Since(started), longestExecPoll)}, nil
	}}
}

// confirm checks again after a settle, and returns nil if the wait is not over after all. That happens because a
// prompt may be drawn on a timer, and counts as output until the shell is found reading.
func (e *execution) confirm(ctx context.Context) (*Executed, error) {
	settle := e.settling()
	if e.session.process.Mode() != e.promptMode {
		// The command goes on, and may never be idle.
		settle.Limit = min(settle.Limit, shortTimer)
	}
	if _, err := e.session.Settle(ctx, settle); err != nil {
		return nil, err
	}
	view, err := e.session.View(0)
	if err != nil {
		return nil, err
	}
	atPrompt := view.Exit == nil && e.isBackAtPrompt()
	result := e.result(atPrompt)
	result.Finished = atPrompt || view.Exit != nil
	result.Screen = view.Screen()

	isOver := result.Finished
	if e.command.WaitFor != nil {
		isOver, err = e.command.WaitFor.Matches(result.Output)
	}
	if !isOver {
		return nil, err
	}
	return &result, nil
}

// settling returns the way to settle around a command, which ignores the shell's background jobs.
func (e *execution) settling() Settle {
	return Settle{Limit: min(e.command.SettleLimit, time.Until(e.deadline)), scope: proc.Foreground}
}

// isReading reports whether the terminal still has a mode, and the job that owns it is asleep waiting for input.
func (s *Session) isReading(mode proc.Mode) bool {
	now, err := s.observe(proc.Foreground)
	if err != nil || now.inputPending {
		return false
	}
	return s.process.Mode() == mode && now.MayBeReading(mode.Foreground)
}

// isBackAtPrompt reports whether the shell has the terminal again, set up as before, has prompted, and is reading.
func (e *execution) isBackAtPrompt() bool {
	s := e.session
	mode := s.process.Mode()
	// If the job that took the command is gone, the command has ended a REPL, and the shell around that one comes
	// back with a mode of its own.
	if mode != e.promptMode && s.process.HasJob(e.promptMode.Foreground) {
		return false
	}
	if !s.isReading(mode) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return e.transcript.MayEndInPrompt()
}

// result returns what the transcript shows so far. atPrompt says that it ends in a prompt, which the session then
// remembers.
func (e *execution) result(atPrompt bool) Executed {
	e.session.mu.Lock()
	defer e.session.mu.Unlock()
	output, prompt := e.transcript.Read(atPrompt)
	if atPrompt {
		e.session.prompt = prompt
	}
	return Executed{Output: output.Text, ExitCode: output.ExitCode, Truncated: output.Truncated}
}

func (e *execution) outputSoFar() string { return e.result(e.isBackAtPrompt()).Output }

func (e *execution) failure(outcome Outcome) error {
	failure := outcome.unmet(e.done().Awaited, e.command.Timeout).With("output", e.outputSoFar())
	if failure.Code == fault.Timeout && e.command.WaitFor == nil {
		return failure.Suggest("The command is still running. " +
			"Raise the timeout or, if it asks for input or never ends, give a text to wait for.")
	}
	return failure
}
