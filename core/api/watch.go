package api

import (
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// WatchParams are the parameters of watch.
type WatchParams struct {
	Target
	// After is the revision that the caller has. Without it, the call returns at once.
	After *int64 `json:"after"`
	// ANSI asks for the rows with their styles, and Dump for output that draws the whole terminal again.
	ANSI bool `json:"ansi"`
	Dump bool `json:"dump"`
}

// Update is the result of watch.
type Update struct {
	Revision int64          `json:"revision"`
	Screen   *screen.Screen `json:"screen"`
	Modes    screen.Modes   `json:"modes"`
	ANSI     []string       `json:"ansi,omitzero"`
	Dump     string         `json:"dump,omitzero"`
}

// watch has no timeout. It returns at once for a program that has ended.
func watch(c *call, p *WatchParams) (*Update, error) {
	outcome, err := c.session.Until(c.ctx, session.Condition{Awaited: "an update", Check: func(view session.View) (session.Verdict, error) {
		return session.Verdict{Met: p.After == nil || int64(view.Revision()) != *p.After}, nil
	}}, MaxDuration)
	if err != nil {
		return nil, err
	}
	update := &Update{Revision: int64(outcome.Revision()), Screen: outcome.Screen(), Modes: c.session.Modes()}
	if p.ANSI {
		for _, row := range outcome.Rows {
			update.ANSI = append(update.ANSI, row.ANSI())
		}
	}
	if p.Dump {
		update.Dump = c.session.Dump()
	}
	return update, nil
}
