// Package codex is the adapter of Codex.
package codex

import (
	"regexp"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/session"
)

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter {
	return &codex{Adapter: adapter.NewCodingAgent(setup, newFormat(setup))}
}

// codex adds what only Codex has to the adapter that the coding agents share.
type codex struct {
	adapter.Adapter
	// titleHadThread says that the title has named a thread, so that no setting keeps it from doing so.
	titleHadThread bool
	reply          shownReply
}

// threadID finds the start of a UUID.
var threadID = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f]{4}-`)

// Observe also reads the title, because Codex reports itself idle before it has a thread, and the screen, because
// nothing else has a reply before it is complete.
func (c *codex) Observe(view session.View, phase turn.Phase) []event.Event {
	events := c.Adapter.Observe(view, phase)
	hasThread := threadID.MatchString(view.Title)
	c.titleHadThread = c.titleHadThread || hasThread
	expectsThread := phase == turn.Launching || c.titleHadThread
	events = append(events, event.SessionObserved{Loading: expectsThread && !hasThread})

	if phase != turn.InTurn {
		c.reply = shownReply{}
	} else if text := c.reply.read(view.Lines()); text != "" {
		events = append(events, event.ReplyGrew{Text: text})
	}
	return events
}

func (c *codex) Settings() turn.Settings {
	settings := c.Adapter.Settings()
	settings.ImpliedArguments = []string{"sandbox_permissions"}
	return settings
}
