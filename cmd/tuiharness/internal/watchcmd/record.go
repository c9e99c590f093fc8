package watchcmd

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/local"
)

// Record returns the command that records a session.
func Record(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "record FILE | --marker LABEL | --stop",
		Short:   "Record to an asciicast file, from the current screen on",
		Example: "  tuiharness record run.cast\n  tuiharness record --marker saved\n  tuiharness record --stop",
	}
	marker := command.Flags().String("marker", "", "add a marker")
	stop := command.Flags().Bool("stop", false, "end the recording")
	return c.OnSession(command, cli.OptionalArg, func(id string, args []string) error {
		hasFile := len(args) > 0
		hasFlag := *marker != "" || *stop
		switch {
		case hasFile && !hasFlag:
			params := sdk.Params{"path": local.Absolute(args[0]), "replace": true}
			return c.Done(c.Client.CallOn(c.Ctx, id, "record", nil, params))
		case hasFlag && !hasFile:
			params := sdk.Params{"stop": *stop}
			if *marker != "" {
				params["marker"] = *marker
			}
			return c.Done(c.Client.CallOn(c.Ctx, id, "record", nil, params))
		default:
			return cli.UsageError(command)
		}
	})
}
