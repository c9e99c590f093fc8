package api

import (
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
)

func init() {
	register("exec", "Run a line in a shell or REPL, and return when it has finished or waits for input.", execute,
		ordered)
}

// ExecParams are the parameters of exec.
type ExecParams struct {
	Target
	// Input is the line to run, or the answer to a command that is waiting.
	Input *string `json:"input" required:"true"`
	// WaitText returns as soon as this text is in the output, whether or not the command has finished.
	WaitText *string `json:"wait_text"`
	// WaitRegex does the same as WaitText for a regular expression.
	WaitRegex *string `json:"wait_regex"`
	// WaitInPrompt looks for WaitText or WaitRegex in the prompt that follows the output too.
	WaitInPrompt bool `json:"wait_in_prompt"`
	// Secret keeps the line out of traces, recordings, snapshots and errors.
	Secret bool `json:"secret"`
	Timeout
}

// ExecResult is the result of exec.
type ExecResult = session.Executed

func execute(c *call, p *ExecParams) (*ExecResult, error) {
	awaited, err := param.Pattern(p.WaitText, p.WaitRegex)
	if err != nil {
		return nil, err
	}
	c.label = "exec " + fault.Quote(*p.Input)
	if p.Secret {
		c.label = "exec a secret"
		typed := c.conceal(*p.Input)
		defer typed()
	}
	return c.Shell.Exec(c.ctx, shell.Exec{
		Line:         *p.Input,
		WaitFor:      awaited,
		Timeout:      c.timeout(p.TimeoutMs),
		SearchPrompt: p.WaitInPrompt,
		// Once the line is in, other input may follow: an answer to the command, or Ctrl+C.
		Entered: c.ticket.Release,
	})
}
