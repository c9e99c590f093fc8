package session

import (
	"cmp"
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
)

// enterSettle bounds each settle around a Command.
const enterSettle = 2 * time.Second

// Command is a line that a REPL is running, for a caller that has its own idea of a prompt.
type Command struct {
	e *execution
	// followed says that the input is someone else's, and may not have been echoed at all.
	followed bool
	// linesBefore is the session's linesEntered when the following began.
	linesBefore uint64
	// Release stops collecting the output.
	Release func()
}

// Enter is the first half of Exec. No other line can be entered before Release.
func (s *Session) Enter(ctx context.Context, line string, timeout time.Duration) (*Command, error) {
	e, err := s.enter(ctx, Exec{Line: line, Timeout: timeout, SettleLimit: enterSettle})
	if err != nil {
		return nil, err
	}
	return &Command{e: e, Release: e.release}, nil
}

// Follow collects what comes after the prompt that is shown now: a line that someone else types, and its output.
func (s *Session) Follow() *Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	frame := s.terminal.Frame()
	prompt := frame.Between(frame.LineStart(frame.Cursor.Row), frame.Cursor.Position)
	s.prompt = cmp.Or(s.prompt, prompt)
	e := &execution{Session: s, transcript: newTranscript(frame, 0, prompt)}
	s.observers = append(s.observers, e.transcript)
	return &Command{e, true, s.linesEntered, func() { s.detach(e.transcript) }}
}

// Waiting reports whether the program has prompted since the line and is reading, and what is left of the cursor then.
func (c *Command) Waiting() (beforeCursor string, waiting bool) {
	if !c.e.isReading(c.e.process.Mode()) {
		return "", false
	}
	c.e.mu.Lock()
	defer c.e.mu.Unlock()
	return c.e.terminal.Frame().BeforeCursor(), c.followed || c.e.transcript.mayEndInPrompt()
}

// Entered reports whether a line end has been typed since Follow. Before that, nothing shown is a command.
func (c *Command) Entered() bool {
	c.e.mu.Lock()
	defer c.e.mu.Unlock()
	return c.e.linesEntered > c.linesBefore
}

// NeedsInput reports whether only input lets the program go on, whether or not it has prompted.
func (c *Command) NeedsInput() bool {
	now, err := c.e.observe(proc.Foreground)
	return err == nil && !now.pending && now.NeedsInput
}

// Output returns what the line has printed so far. atPrompt leaves out the prompt at its end.
func (c *Command) Output(atPrompt bool) string {
	result := c.e.result(atPrompt)
	if result.Truncated {
		return "[the start is left out]\n" + result.Output
	}
	return result.Output
}
