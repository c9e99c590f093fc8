package api

import (
	"github.com/tuiharness/tuiharness/core/control"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/session"
)

func init() {
	register("check", "Move to a check box or a radio button, and turn it on unless it is on.", check,
		ordered, boundAs("check"))
	register("uncheck", "Move to a check box, and turn it off unless it is off.", uncheck,
		ordered, boundAs("uncheck"))
}

// CheckParams are the parameters of check and uncheck.
type CheckParams struct {
	Target
	ControlParams
	// Key toggles the box.
	Key *string `json:"key" otherwise:"Space"`
	Timeout
	SettleParams
}

func check(c *call, p *CheckParams) (session.Settled, error) { return p.set(c, "check", true) }

func uncheck(c *call, p *CheckParams) (session.Settled, error) { return p.set(c, "uncheck", false) }

func (p *CheckParams) set(c *call, method string, on bool) (session.Settled, error) {
	target, err := p.target(method)
	if err != nil {
		return session.Settled{}, err
	}
	checking := control.Checking{Target: target, On: on}
	if p.Key != nil {
		key, err := input.ParseKey(*p.Key)
		if err != nil {
			return session.Settled{}, err
		}
		checking.Key = &key
	}
	c.label = method + " " + target.String()
	delivery := c.delivery(p.TimeoutMs, p.SettleParams)
	return control.Check(c.ctx, c.Session, checking, delivery)
}
