package main

import (
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

func (c *cli) replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "replay FILE [PICTURE]",
		Short: "Print or draw the screen of an asciicast file, or animate it",
		Example: "  tuiharness replay run.cast\n  tuiharness replay --at 2.5s run.cast middle.png\n" +
			"  tuiharness replay --animate --speed 2 run.cast demo.gif",
		Args: cobra.RangeArgs(1, 2),
	}
	flags := command.Flags()
	var at, maxIdle durationFlag
	flags.Var(&at, "at", "at this time, instead of the end")
	marker := flags.String("marker", "", "at this marker")
	animate := flags.Bool("animate", false, "draw all of it, to a .gif or an .svg")
	speed := flags.Float64("speed", 1, "play the animation so many times faster")
	flags.Var(&maxIdle, "max-idle", "the longest that the animation stands still (default 2s)")
	drawing := addDrawingFlags(flags)
	command.MarkFlagsMutuallyExclusive("animate", "at")
	command.MarkFlagsMutuallyExclusive("animate", "marker")

	command.RunE = func(_ *cobra.Command, args []string) error {
		hasPicture := len(args) > 1
		switch {
		case *animate && !hasPicture:
			return fault.New(fault.Validation, "--animate needs a file to write, which ends in .gif or .svg")
		case *animate:
			params := sdk.Params{"path": args[0], "output": args[1], "speed": *speed}
			params["max_idle_ms"] = maxIdle.milliseconds
			maps.Copy(params, drawing())
			return c.animate(params)
		case flags.Changed("speed") || flags.Changed("max-idle"):
			return fault.New(fault.Validation, "--speed and --max-idle go only with --animate")
		}
		params := sdk.Params{"path": args[0], "at_ms": at.milliseconds}
		if *marker != "" {
			params["marker"] = *marker
		}
		if hasPicture {
			picture := drawing()
			picture["path"] = args[1]
			params["screenshot"] = picture
		}
		return c.replay(params)
	}
	return command
}

func (c *cli) replay(params sdk.Params) error {
	replayed, err := api.Invoke[*api.ReplayResult](c.ctx, inProcess(), "replay", params)
	if err != nil {
		return err
	}
	if replayed.Screenshot != nil {
		noteMissingCharacters(replayed.Screenshot.Missing)
	}
	replayed.Screenshot = nil // The picture is in its file, and is not printed too.
	return c.print(replayed, strings.Join(replayed.Screen.Lines, "\n"))
}

func (c *cli) animate(params sdk.Params) error {
	ctx, finishProgress := showProgress(c.ctx)
	animation, err := api.Invoke[*api.Animation](ctx, inProcess(), "animate", params)
	finishProgress()
	if err != nil {
		return err
	}
	noteMissingCharacters(animation.Missing)
	seconds := animation.DurationMs / 1000
	kilobytes := (animation.Size + 999) / 1000
	summary := fmt.Sprintf("%s: %d frames, %.1f s, %d KB", params["output"], animation.Frames, seconds, kilobytes)
	return c.print(animation, summary)
}
