// Package codex is the adapter of Codex.
package codex

import (
	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/turn"
)

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter {
	return &codex{Adapter: adapter.NewCodingAgent(setup, newFormat(setup))}
}

// codex adds what only Codex has to the adapter that the coding agents share.
type codex struct {
	adapter.Adapter
}

func (c *codex) Settings() turn.Settings {
	settings := c.Adapter.Settings()
	settings.ImpliedArguments = []string{"sandbox_permissions"}
	return settings
}
