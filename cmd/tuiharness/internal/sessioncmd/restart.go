package sessioncmd

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

// Restart returns the command that starts a session's program again.
func Restart(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:               "restart [SESSION]",
		Short:             "End a program and start it again, under the same id",
		ValidArgsFunction: c.CompleteSessions,
	}
	signal := command.Flags().String("signal", "SIGHUP", "the signal that asks the program to end")
	return onInput(c, command, cli.NoArgs, "restart", func([]string) (sdk.Params, error) {
		return sdk.Params{"signal": *signal}, nil
	})
}
