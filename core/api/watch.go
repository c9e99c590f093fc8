package api

import (
	"encoding/json"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/viewer"
)

func init() {
	register("watch", "Wait for the next update, and return what a viewer needs to draw it.", watch)
}

// WatchParams are the parameters of watch. It has no timeout, and returns at once if the program has ended.
type WatchParams struct {
	Target
	// After is the revision that the caller has. Without it, the call returns at once.
	After *int64 `json:"after"`
	// ANSI adds the rows with their styles as escape sequences.
	ANSI bool `json:"ansi"`
	// Dump adds output that draws the whole terminal again.
	Dump bool `json:"dump"`
	// Drawing adds the screen as the live view draws it.
	Drawing bool `json:"drawing"`
	// Scrollback is the number of scrolled-away rows to add, or true for all.
	Scrollback param.Rows `json:"scrollback"`
}

// Update is a session at one moment.
type Update struct {
	// Revision changes with each update.
	Revision int64 `json:"revision"`
	// Screen is the screen at that moment.
	Screen *screen.Screen `json:"screen"`
	// Modes are those that decide how input is encoded.
	Modes screen.Modes `json:"modes"`
	// ANSI has the rows with their styles as escape sequences, if that was asked for.
	ANSI []string `json:"ansi,omitzero"`
	// Dump is output that draws the whole terminal again, if that was asked for.
	Dump string `json:"dump,omitzero"`
	// Drawing is the screen for the live view, with secrets hidden, if that was asked for. Its form may change.
	Drawing json.RawMessage `json:"drawing,omitzero"`
}

func watch(c *call, p *WatchParams) (*Update, error) {
	isNew := func(view session.View) (session.Verdict, error) {
		return session.Verdict{Met: p.After == nil || int64(view.Revision()) != *p.After}, nil
	}
	updated := session.Condition{Awaited: "an update", Scrollback: int(p.Scrollback), Check: isNew}
	outcome, err := c.Session.Until(c.ctx, updated, session.MaxDuration)
	if err != nil {
		return nil, err
	}
	update := &Update{Revision: int64(outcome.Revision()), Screen: outcome.Screen(), Modes: c.Session.Modes()}
	if p.ANSI {
		for _, row := range outcome.Rows {
			update.ANSI = append(update.ANSI, row.ANSI())
		}
	}
	if p.Dump {
		update.Dump = c.Session.Dump()
	}
	if p.Drawing {
		update.Drawing, err = viewer.Drawing(outcome.Redacted().Frame, c.Theme)
	}
	return update, err
}
