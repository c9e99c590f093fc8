package session

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session/internal/transcript"
)

// enterSettleLimit bounds each settle around a Command.
const enterSettleLimit = 2 * time.Second

// Command is a line that a REPL is running. Unlike Exec, it leaves it to the caller to decide what a prompt is.
type Command struct {
	execution *execution
	// followed says that the command comes from Follow. Its input is someone else's, and may not be echoed at all.
	followed bool
	// linesBefore is how many lines had been entered when the following began.
	linesBefore uint64
}

// Enter is the first half of Exec. No other line can be entered before Release.
func (s *Session) Enter(ctx context.Context, line string, timeout time.Duration) (*Command, error) {
	e, err := s.enter(ctx, Exec{Line: line, Timeout: timeout, SettleLimit: enterSettleLimit})
	if err != nil {
		return nil, err
	}
	return &Command{execution: e}, nil
}

// Follow collects what comes after the prompt that is shown now: a line that someone else types, and its output.
func (s *Session) Follow() *Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	frame := s.terminal.Frame()
	prompt := transcript.LineBeforeCursor(frame)
	if s.prompt == "" {
		s.prompt = prompt
	}
	e := &execution{session: s, transcript: transcript.New(frame, 0, prompt)}
	s.observers = append(s.observers, e.transcript)
	return &Command{execution: e, followed: true, linesBefore: s.inputs.linesEntered}
}

// Release stops collecting the output.
func (c *Command) Release() {
	if c.followed {
		c.execution.session.removeObserver(c.execution.transcript)
	} else {
		c.execution.release()
	}
}

// Waiting reports whether the program has prompted since the line and is reading. It then also returns the text to
// the left of the cursor.
func (c *Command) Waiting() (beforeCursor string, waiting bool) {
	s := c.execution.session
	if !s.isReading(s.process.Mode()) {
		return "", false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	waiting = c.followed || c.execution.transcript.MayEndInPrompt()
	return s.terminal.Frame().BeforeCursor(), waiting
}

// Entered reports whether a line end has been typed since Follow. Before that, nothing shown is a command.
func (c *Command) Entered() bool {
	s := c.execution.session
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.inputs.linesEntered > c.linesBefore
}

// NeedsInput reports whether only input lets the program go on, whether or not it has prompted.
func (c *Command) NeedsInput() bool {
	now, err := c.execution.session.observe(proc.Foreground)
	if err != nil {
		return false
	}
	return now.NeedsInput && !now.inputPending
}

// Output returns what the line has printed so far. atPrompt leaves out the prompt at its end.
func (c *Command) Output(atPrompt bool) string {
	result := c.execution.result(atPrompt)
	if result.Truncated {
		return "[the start is left out]\n" + result.Output
	}
	return result.Output
}
