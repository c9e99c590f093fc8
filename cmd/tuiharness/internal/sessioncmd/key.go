package sessioncmd

import (
	"context"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

// keyMethod is the SDK's KeyDown or KeyUp.
type keyMethod func(c *sdk.Client, ctx context.Context, id, key string, options ...sdk.Option) (sdk.KeyResult, error)

// KeyDown returns the command that holds a key down.
func KeyDown(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "key-down KEY",
		Short:   "Press a key and keep it down, or repeat one that is down",
		Example: "  tuiharness key-down Right\n  tuiharness key-up Right",
	}
	return onKey(c, command, (*sdk.Client).KeyDown)
}

// KeyUp returns the command that releases a key.
func KeyUp(c *cli.Run) *cobra.Command {
	return onKey(c, &cobra.Command{Use: "key-up KEY", Short: "Release a key"}, (*sdk.Client).KeyUp)
}

func onKey(c *cli.Run, command *cobra.Command, send keyMethod) *cobra.Command {
	show := addShowFlag(command)
	return c.OnSession(command, cli.OneArg, func(id string, args []string) error {
		result, err := send(c.Client, c.Ctx, id, args[0])
		if err != nil {
			return err
		}
		if !result.Sent {
			cli.Note("nothing was sent, because the program has not asked for such an event")
		}
		if *show {
			return showReaction(c, id, sdk.Settled{Settled: result.Settled, Reason: result.Reason})
		}
		return c.Print(result, "ok")
	})
}
