package api

import (
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/control"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
)

func init() {
	register("fill", "Move to a text field, replace its text, and check what the screen shows.", fill,
		ordered, boundAs("fill"))
}

// ControlParams name a control, by exactly one of a label and a locator.
type ControlParams struct {
	// Label is the text that names the control on the screen.
	Label *string `json:"label" binding:"argument"`
	// Locator finds the control or its label. The call waits for its only match.
	Locator *param.Locator `json:"locator" binding:"omit"`
	Exactness
}

func (p ControlParams) target(method string) (control.Target, error) {
	target := control.Target{Label: param.Or(p.Label, ""), Exact: p.Exact, Locator: p.Locator.Resolve()}
	_, err := decode.ExactlyOne(method,
		decode.Given("label", p.Label != nil),
		decode.Given("locator", p.Locator != nil),
	)
	return target, err
}

// FillParams are the parameters of fill.
type FillParams struct {
	Target
	ControlParams
	// Text is the field's new text, in one line. An empty one clears the field.
	Text *string `json:"text" required:"true"`
	// Secret keeps the text out of traces, recordings, snapshots and errors, and lets the field show nothing of it.
	Secret bool `json:"secret"`
	Timeout
	SettleParams
}

func fill(c *call, p *FillParams) (control.Filled, error) {
	target, err := p.target("fill")
	if err != nil {
		return control.Filled{}, err
	}
	c.label = "fill " + target.String() + " with " + fault.Quote(*p.Text)
	if p.Secret {
		c.label = "fill " + target.String() + " with a secret"
		typed := c.conceal(*p.Text)
		defer typed()
	}
	delivery := c.delivery(p.TimeoutMs, p.SettleParams)
	return control.Fill(c.ctx, c.Session, control.Filling{Target: target, Text: *p.Text, Secret: p.Secret}, delivery)
}
