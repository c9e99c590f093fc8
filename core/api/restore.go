package api

import (
	"cmp"
	"math"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
	"github.com/tuiharness/tuiharness/core/term"
)

// SavedThread is what is kept of a session's conversation for a later process.
type SavedThread = agent.Saved

// Thread returns the agent of a session and that session's secrets. The agent is nil if there is none.
func (c *Client) Thread(id int64) (conversation *agent.Agent, secrets []string) {
	e, err := c.handles.Find(id)
	if err != nil {
		return nil, nil
	}
	return e.Agent, e.Session.Secrets()
}

// Restore adds a session of an earlier process, from its description and a dump of its terminal.
// Its program counts as ended, with an unknown status if it has none. saved is nil if it held no conversation.
func (c *Client) Restore(info SessionInfo, dump string, saved *SavedThread) error {
	err := cmp.Or(term.CheckSize(info.Cols, info.Rows), decode.InRange("session", int(info.Session), 1, math.MaxInt))
	if err != nil {
		return err
	}
	defaults := decode.Defaults[SessionParams]()
	theme := screen.Themes[defaults.Theme]
	terminal := emulators[defaults.Emulator](term.Options{Cols: info.Cols, Rows: info.Rows, Theme: theme})
	terminal.Write([]byte(dump))
	restored := session.Restore(terminal, info.Pid, param.Or(info.Exit, screen.Exit{}))
	var conversation *agent.Agent
	if saved != nil {
		conversation = agent.Restore(*saved)
	}
	return c.handles.Add(&registry.Entry{
		Agent:          conversation,
		ID:             info.Session,
		Session:        restored,
		Shell:          shell.New(restored, nil),
		Unread:         new(transcript.Unread),
		Owner:          c,
		Name:           info.Name,
		Command:        append([]string{info.Command}, info.Args...),
		Cwd:            info.Cwd,
		Emulator:       info.Emulator,
		Theme:          theme,
		DefaultTimeout: time.Duration(defaults.TimeoutMs),
	})
}
