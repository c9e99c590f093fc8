package main

import (
	"context"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

// keyMethod is the SDK's KeyDown or KeyUp.
type keyMethod func(c *sdk.Client, ctx context.Context, id, key string, options ...sdk.Option) (sdk.KeyResult, error)

func (c *cli) keyDownCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "key-down KEY",
		Short:   "Press a key and keep it down, or repeat one that is down",
		Example: "  tuiharness key-down Right\n  tuiharness key-up Right",
	}
	return c.onKey(command, (*sdk.Client).KeyDown)
}

func (c *cli) keyUpCommand() *cobra.Command {
	return c.onKey(&cobra.Command{Use: "key-up KEY", Short: "Release a key"}, (*sdk.Client).KeyUp)
}

func (c *cli) onKey(command *cobra.Command, send keyMethod) *cobra.Command {
	show := addShowFlag(command)
	return c.onSession(command, oneArg, func(id string, args []string) error {
		result, err := send(c.client, c.ctx, id, args[0])
		if err != nil {
			return err
		}
		if !result.Sent {
			note("nothing was sent, because the program has not asked for such an event")
		}
		if *show {
			return c.showReaction(id, sdk.Settled{Settled: result.Settled, Reason: result.Reason})
		}
		return c.print(result, "ok")
	})
}
