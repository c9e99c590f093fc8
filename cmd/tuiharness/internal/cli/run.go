package cli

import (
	"context"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

// Run is one run of the command.
type Run struct {
	// Ctx ends at Ctrl+C.
	Ctx context.Context
	// JSON and Session are the flags that every command has.
	JSON    bool
	Session string
	// Client is nil until a command has connected to the daemon.
	Client *sdk.Client
}
