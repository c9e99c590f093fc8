package api

import (
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() { register("expect", "Retry an assertion until it holds.", expect) }

// ExpectParams are the parameters of expect. It takes exactly one claim, about a locator or about the terminal.
type ExpectParams struct {
	Target
	param.Claim
	// Not turns the claim into its opposite.
	Not bool `json:"not"`
	Timeout
}

func expect(c *call, p *ExpectParams) (*WaitResult, error) {
	assertion, err := p.Assertion(c.Scrollback)
	if err != nil {
		return nil, err
	}
	c.label = "expect " + assertion.Expected(p.Not)
	outcome, err := c.Session.Expect(c.ctx, assertion, p.Not, c.timeout(p.TimeoutMs))
	c.evidence = testrun.Evidence{Frame: outcome.Frame, Locator: p.Locator.Resolve()}
	if err == nil && p.ClaimsAbsence(p.Not) {
		return waitResult(outcome, c.Crashes.Check(c.Session, outcome.View, assertion.Expected(p.Not)))
	}
	if err == nil {
		c.Crashes.Saw(outcome.View)
	}
	return waitResult(outcome, err)
}
