package session

import (
	"context"
	"time"
)

// enterSettle bounds each settle around a Command.
const enterSettle = 2 * time.Second

// Command is a line that a REPL is running, for a caller that has its own idea of a prompt.
type Command struct{ e *execution }

// Enter is the first half of Exec. No other line can be entered before Release.
func (s *Session) Enter(ctx context.Context, line string, timeout time.Duration) (*Command, error) {
	e, err := s.enter(ctx, Exec{Line: line, Timeout: timeout, SettleLimit: enterSettle})
	return &Command{e}, err
}

// Release stops collecting the output.
func (c *Command) Release() { c.e.release() }

// Waiting reports whether the program has prompted since the line and is reading, and what is left of the cursor then.
func (c *Command) Waiting() (beforeCursor string, waiting bool) {
	if !c.e.isReading(c.e.process.Line()) {
		return "", false
	}
	c.e.mu.Lock()
	defer c.e.mu.Unlock()
	return c.e.terminal.Frame().BeforeCursor(), c.e.transcript.mayEndInPrompt()
}

// Output returns what the line has printed so far. atPrompt leaves out the prompt at its end.
func (c *Command) Output(atPrompt bool) string { return c.e.result(atPrompt).Output }
