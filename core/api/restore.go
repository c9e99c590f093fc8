package api

import (
	"cmp"
	"math"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
)

// Restore adds a session of an earlier process, from its description and a dump of its terminal.
// Its program counts as ended, with an unknown status if it has none.
func (c *Client) Restore(info SessionInfo, dump string) error {
	if err := cmp.Or(checkSize(info.Cols, info.Rows), inRange("session", int(info.Session), 1, math.MaxInt)); err != nil {
		return err
	}
	theme := screen.Themes[defaultTheme]
	terminal := emulators[defaultEmulator](term.Options{Cols: info.Cols, Rows: info.Rows, Theme: theme})
	terminal.Write([]byte(dump))
	return c.registry.add(&entry{
		id: info.Session, session: session.Restore(terminal, info.Pid, valueOr(info.Exit, screen.Exit{})), owner: c,
		name: info.Name, command: append([]string{info.Command}, info.Args...), cwd: info.Cwd, emulator: info.Emulator,
		theme: theme, defaultTimeout: defaultTimeout,
	})
}

// Reserve keeps the handles up to id from being given out.
func (r *Registry) Reserve(id int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID = max(r.lastID, id)
}
