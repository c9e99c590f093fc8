package api

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// ExecParams are the parameters of exec.
type ExecParams struct {
	Target
	Input     *string `json:"input"`
	WaitText  *string `json:"wait_text"`
	WaitRegex *string `json:"wait_regex"`
	Secret    bool    `json:"secret"`
	TimeoutMs *Millis `json:"timeout_ms"`
}

// ExecResult is the result of exec.
type ExecResult = session.Executed

// check returns the text to wait for, if any.
func (p *ExecParams) check() (*screen.Pattern, error) {
	if p.Input == nil {
		return nil, fault.New(fault.Validation, `exec needs the field "input"`)
	}
	return patternOf(p.WaitText, p.WaitRegex)
}

func execute(c *call, p *ExecParams) (*ExecResult, error) {
	until, err := p.check()
	if err != nil {
		return nil, err
	}
	c.label = "exec " + fault.Quote(*p.Input)
	if p.Secret {
		c.label = "exec a secret"
		defer c.conceal(*p.Input)()
	}
	// Once the line is in, other input may follow: an answer to the command, or Ctrl+C.
	return c.session.Exec(c.ctx, session.Exec{
		Line: *p.Input, WaitFor: until, Timeout: c.timeout(p.TimeoutMs), SettleLimit: defaultSettle, Entered: c.letNextIn,
	})
}
