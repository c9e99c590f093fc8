package api

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
)

func init() {
	register("resize", "Change the size of the terminal, and wait until the program has redrawn.", resize,
		ordered, boundAs("resize"))
}

// ResizeParams are the parameters of resize.
type ResizeParams struct {
	Target
	// Cols is the new width, from 2 to 1000.
	Cols *int `json:"cols" otherwise:"unchanged"`
	// Rows is the new height, from 1 to 1000.
	Rows *int `json:"rows" otherwise:"unchanged"`
	SettleParams
}

func resize(c *call, p *ResizeParams) (session.Settled, error) {
	if p.Cols == nil && p.Rows == nil {
		return session.Settled{}, fault.New(fault.Validation, "resize needs cols, rows or both")
	}
	view, err := c.Session.View(0)
	if err != nil {
		return session.Settled{}, err
	}
	cols := param.Or(p.Cols, view.Cols)
	rows := param.Or(p.Rows, len(view.Rows))
	c.label = fmt.Sprintf("resize to %dx%d", cols, rows)
	if err := term.CheckSize(cols, rows); err != nil {
		return session.Settled{}, err
	}
	return c.Session.Resize(c.ctx, cols, rows, p.options())
}
