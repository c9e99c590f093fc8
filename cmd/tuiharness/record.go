package main

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/local"
)

func (c *cli) recordCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "record FILE | --marker LABEL | --stop",
		Short:   "Record to an asciicast file, from the current screen on",
		Example: "  tuiharness record run.cast\n  tuiharness record --marker saved\n  tuiharness record --stop",
	}
	marker := command.Flags().String("marker", "", "add a marker")
	stop := command.Flags().Bool("stop", false, "end the recording")
	return c.onSession(command, optionalArg, func(id string, args []string) error {
		hasFile := len(args) > 0
		hasFlag := *marker != "" || *stop
		switch {
		case hasFile && !hasFlag:
			params := sdk.Params{"path": local.Absolute(args[0]), "replace": true}
			return c.done(c.client.CallOn(c.ctx, id, "record", nil, params))
		case hasFlag && !hasFile:
			params := sdk.Params{"stop": *stop}
			if *marker != "" {
				params["marker"] = *marker
			}
			return c.done(c.client.CallOn(c.ctx, id, "record", nil, params))
		default:
			return usageError(command)
		}
	})
}
