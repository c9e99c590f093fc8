// Package gemini is the adapter of Gemini CLI.
package gemini

import (
	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/session"
)

// gemini waits for the first hook, because Gemini draws its input box well before it has a session.
type gemini struct {
	adapter.Adapter
	format *format
}

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter {
	f := &format{setup: setup, read: map[string]bool{}}
	return &gemini{Adapter: adapter.NewCodingAgent(setup, f), format: f}
}

func (g *gemini) Observe(view session.View, phase turn.Phase) []event.Event {
	events := g.Adapter.Observe(view, phase)
	return append(events, event.SessionObserved{Loading: phase == turn.Launching && !g.format.hasSession})
}
