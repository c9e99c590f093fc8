package api

import (
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/control"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/session"
)

func init() {
	register("choose", "Move a menu's selection to an item, check that it is there, and confirm it.", choose,
		ordered, boundAs("choose"))
}

// ChooseParams are the parameters of choose.
type ChooseParams struct {
	Target
	// Label is the item's text.
	Label string `json:"label" required:"true"`
	// Key confirms the item. A check box wants Space.
	Key *string `json:"key" otherwise:"Enter"`
	Exactness
	Timeout
	SettleParams
}

// Exactness is the part of a request that says how a label must match.
type Exactness struct {
	// Exact takes only a text that is the label in the same letter case, with no tag or description around it.
	Exact bool `json:"exact"`
}

func choose(c *call, p *ChooseParams) (session.Settled, error) {
	confirm, err := input.ParseKey(param.Or(p.Key, "Enter"))
	if err != nil {
		return session.Settled{}, err
	}
	c.label = "choose " + fault.Quote(p.Label)
	delivery := c.delivery(p.TimeoutMs, p.SettleParams)
	return control.Choose(c.ctx, c.Session, control.Target{Label: p.Label, Exact: p.Exact}, confirm, delivery)
}
