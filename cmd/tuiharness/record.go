package main

import (
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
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

func (c *cli) replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "replay FILE [PICTURE]",
		Short:   "Print or draw the screen of an asciicast file",
		Example: "  tuiharness replay run.cast\n  tuiharness replay --at 2.5s run.cast middle.png",
		Args:    cobra.RangeArgs(1, 2),
	}
	var at durationFlag
	command.Flags().Var(&at, "at", "at this time, instead of the end")
	marker := command.Flags().String("marker", "", "at this marker")
	command.RunE = func(_ *cobra.Command, args []string) error {
		params := sdk.Params{"path": args[0], "at_ms": at.milliseconds}
		if *marker != "" {
			params["marker"] = *marker
		}
		if len(args) > 1 {
			params["screenshot"] = sdk.Params{"path": args[1]}
		}
		replayed, err := api.Invoke[*api.ReplayResult](c.ctx, inProcess(), "replay", params)
		if err != nil {
			return err
		}
		replayed.Screenshot = nil // The picture is in its file, and is not printed too.
		return c.print(replayed, strings.Join(replayed.Screen.Lines, "\n"))
	}
	return command
}
