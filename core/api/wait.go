package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() { register("wait", "Wait until a condition holds.", wait) }

// WaitParams are the parameters of wait. It takes exactly one of the first eight.
type WaitParams struct {
	Target
	param.Condition
	// AsWritten returns the screen with the trailing spaces that the program wrote, as read does.
	AsWritten bool `json:"as_written"`
	Timeout
}

// WaitResult is the result of wait and expect.
type WaitResult struct {
	// ElapsedMs is how long the call has waited.
	ElapsedMs float64 `json:"elapsed_ms"`
	// Screen is the screen on which the condition held.
	Screen *screen.Screen `json:"screen"`
	// Match is where an awaited text or pattern was found.
	Match *screen.Match `json:"match,omitempty"`
}

func wait(c *call, p *WaitParams) (*WaitResult, error) {
	condition, err := p.Resolve(c.Session)
	if err != nil {
		return nil, err
	}
	c.label = "wait for " + condition.Awaited
	outcome, err := c.Session.Wait(c.ctx, condition, p.TimeoutMs.Or(p.defaultTimeout(c)))
	return p.result(c, outcome, err)
}

// defaultTimeout is the session's, plus the time for which the screen must be stable if that could never fit into it.
func (p *WaitParams) defaultTimeout(c *call) time.Duration {
	window := time.Duration(param.Or(p.Stable, 0))
	if window >= c.DefaultTimeout {
		return c.DefaultTimeout + window
	}
	return c.DefaultTimeout
}

// tryNow answers a wait for a text that is on the screen already.
func (p *WaitParams) tryNow(c *call) (any, error) {
	if p.Text == nil || p.Scrollback > 0 {
		return nil, nil
	}
	condition, err := p.Resolve(c.Session)
	if err != nil {
		return nil, err
	}
	c.label = "wait for " + condition.Awaited
	outcome, err := c.Session.Glance(condition)
	if err == nil && !outcome.Met {
		return nil, nil
	}
	return p.result(c, outcome, err)
}

func (p *WaitParams) result(c *call, outcome session.Outcome, err error) (*WaitResult, error) {
	c.evidence = testrun.Evidence{Frame: outcome.Frame, Match: outcome.Match}
	if err == nil && p.Gone == nil && p.GoneRegex == nil {
		c.Crashes.Saw(outcome.View)
	}
	result, err := waitResult(outcome, err)
	if err == nil && p.AsWritten {
		outcome.KeepAsWritten(result.Screen)
	}
	return result, err
}

func waitResult(outcome session.Outcome, err error) (*WaitResult, error) {
	if err != nil {
		return nil, err
	}
	return &WaitResult{
		ElapsedMs: param.Milliseconds(outcome.Elapsed),
		Screen:    outcome.Screen(),
		Match:     outcome.Match,
	}, nil
}

// CheckRegex refuses a pattern that a wait would refuse.
func CheckRegex(source string) error {
	_, err := screen.Regex(source)
	return err
}
