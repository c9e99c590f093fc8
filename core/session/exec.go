package session

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

// longestExecPoll bounds how late the end of a command that prints no prompt is noticed.
const longestExecPoll = 50 * time.Millisecond

// pythonBlock finds the head of one, which only a blank line ends. Other input loses the line end
// after it, since shells differ in what they echo for that.
var pythonBlock = regexp.MustCompile(`(?m)^(async|class|def|for|if|match|try|while|with)\b.*:(\s|$)`)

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

// Executed is what a command did.
type Executed struct {
	Output string `json:"output"`
	// ExitCode is nil unless the shell marks it with OSC 133.
	ExitCode *int `json:"exit_code"`
	Finished bool `json:"finished"`
	// Truncated says that the start of a very long output is missing.
	Truncated bool           `json:"truncated"`
	Screen    *screen.Screen `json:"screen"`
}

// execution is a command in progress.
type execution struct {
	*Session
	Exec
	deadline time.Time
	// atPrompt is the line discipline as the shell has it while it reads a command.
	atPrompt   proc.Mode
	transcript *transcript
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
			if result, err := e.confirm(ctx); result != nil || err != nil {
				return result, err
			}
		}
		if outcome.Exit != nil || time.Now().After(e.deadline) {
			return nil, e.failure(outcome)
		}
	}
}

// enter waits for a prompt and sends a line. Its output is collected until release.
func (s *Session) enter(ctx context.Context, command Exec) (*execution, error) {
	e := &execution{Session: s, Exec: command, deadline: time.Now().Add(command.Timeout)}
	if err := acquire(ctx, s.executing, command.Timeout); ctx.Err() != nil && err != nil {
		return nil, fault.New(fault.Cancelled, "cancelled before anything was sent")
	} else if err != nil {
		return nil, fault.New(fault.Timeout, "timed out after %d ms waiting for an earlier exec; nothing was sent", command.Timeout.Milliseconds())
	}
	err := e.typeLine(ctx)
	if err == nil {
		s.attach(e.transcript)
		err = s.write(ctx, "\r", command.Timeout)
	}
	if err != nil {
		e.release()
		return nil, err
	}
	return e, nil
}

func (e *execution) release() {
	e.detach(e.transcript)
	<-e.executing
}

// confirm looks again after a settle, and returns nil if the first look was misled: a prompt may be
// drawn on a timer, and counts as output until the shell is seen reading.
func (e *execution) confirm(ctx context.Context) (*Executed, error) {
	settle := e.settling()
	if e.process.Mode() != e.atPrompt { // the command goes on, and need not ever rest
		settle.Limit = min(settle.Limit, shortTimer)
	}
	if _, err := e.Settle(ctx, settle); err != nil {
		return nil, err
	}
	view, err := e.View(0)
	if err != nil {
		return nil, err
	}
	atPrompt := view.Exit == nil && e.isBackAtPrompt()
	result := e.result(atPrompt)
	result.Finished, result.Screen = atPrompt || view.Exit != nil, view.Screen()
	met := result.Finished
	if e.WaitFor != nil {
		met, err = e.WaitFor.Matches(result.Output)
	}
	if !met {
		return nil, err
	}
	return &result, nil
}

func (e *execution) settling() Settle {
	return Settle{Limit: min(e.SettleLimit, time.Until(e.deadline)), scope: proc.Foreground}
}

// typeLine types the line without Enter, so that all of its echo comes before the transcript starts.
func (e *execution) typeLine(ctx context.Context) error {
	if _, err := e.Settle(ctx, e.settling()); err != nil {
		return err
	}
	reading := polled("a prompt at which to type "+fault.Quote(e.Line), func(View) bool { return e.isReading(e.process.Mode()) })
	if outcome, err := e.Until(ctx, reading, time.Until(e.deadline)); err != nil {
		return err
	} else if !outcome.Met && outcome.Exit == nil {
		return outcome.unmet(reading.Awaited, e.Timeout).Suggest("Nothing was sent. An earlier command may still be running.")
	}
	before, modes, err := e.beginInput(ctx)
	if err != nil {
		return err
	}
	line := strings.TrimRight(e.Line, "\r\n")
	if line != e.Line && modes.BracketedPaste && pythonBlock.MatchString(line) {
		line += "\n"
	}
	e.atPrompt = e.process.Mode()
	// In brackets, a line editor takes tabs and line ends as text.
	if strings.ContainsAny(line, "\t\r\n") && modes.BracketedPaste {
		line = input.Paste(line, modes)
	} else if strings.ContainsAny(line, "\r\n") {
		return fault.New(fault.InvalidInput, "this program has no bracketed paste, so it would run each line of the input by itself").
			Suggest("Call exec once for each line.")
	}
	if _, err := e.deliver(ctx, line, Delivery{e.Timeout, e.settling()}); err != nil {
		return err
	}
	typed, err := e.View(0)
	if err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	prompt := before.Between(before.LineStart(before.Cursor.Row), before.Cursor.Position)
	// Else the rest is output without a line end or, for a blank row, a background job has printed after the prompt.
	if known := strings.TrimSpace(e.prompt); known == "" || prompt != "" && !strings.HasSuffix(strings.TrimSpace(prompt), known) {
		e.prompt = prompt
	}
	e.transcript = newTranscript(typed.Frame, strings.Count(line, "\r"), e.prompt)
	return nil
}

// polled is a condition on the kernel's state, which no event announces.
func polled(awaited string, holds func(View) bool) Condition {
	started := time.Now()
	return Condition{Awaited: awaited, Check: func(view View) (Verdict, error) {
		return Verdict{Met: holds(view), Recheck: min(max(time.Since(started)/8, shortestPoll), longestExecPoll)}, nil
	}}
}

func (e *execution) done() Condition {
	if e.WaitFor == nil {
		return polled(fault.Quote(e.Line)+" to finish", func(view View) bool { return view.Exit != nil || e.isBackAtPrompt() })
	}
	return Condition{Awaited: e.WaitFor.String() + " in the output of " + fault.Quote(e.Line), Check: func(View) (Verdict, error) {
		found, err := e.WaitFor.Matches(e.result(e.isBackAtPrompt()).Output)
		return Verdict{Met: found}, err
	}}
}

// isReading reports whether the terminal's owner is asleep waiting for input, as far as the kernel shows.
func (e *execution) isReading(line proc.Mode) bool {
	now, err := e.observe(proc.Foreground)
	return err == nil && !now.pending && e.process.Mode() == line &&
		now.MayBeReading(line.Foreground)
}

// isBackAtPrompt reports whether the shell has the terminal again, set up as before, has prompted,
// and is reading.
func (e *execution) isBackAtPrompt() bool {
	line := e.process.Mode()
	// The shell that comes back may be the one around a REPL that the command has ended.
	if line != e.atPrompt && e.process.HasJob(e.atPrompt.Foreground) || !e.isReading(line) {
		return false
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.transcript.mayEndInPrompt()
}

func (e *execution) result(atPrompt bool) Executed {
	e.mu.Lock()
	defer e.mu.Unlock()
	result, prompt := e.transcript.read(atPrompt)
	if atPrompt {
		e.prompt = prompt
	}
	return result
}

func (e *execution) failure(outcome Outcome) error {
	failure := outcome.unmet(e.done().Awaited, e.Timeout).With("output", e.result(e.isBackAtPrompt()).Output)
	if failure.Code == fault.Timeout && e.WaitFor == nil {
		failure.Suggest("The command is still running. Raise the timeout or, if it asks for input or never ends, give a text to wait for.")
	}
	return failure
}

func (s *Session) attach(o observer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.observers = append(s.observers, o)
}

func (s *Session) detach(o observer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.observers = slices.DeleteFunc(s.observers, func(other observer) bool { return other == o })
}
