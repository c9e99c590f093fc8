package watchcmd

import (
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/sessioncmd"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Replay returns the command that plays a recording.
func Replay(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "replay FILE [PICTURE]",
		Short: "Print or draw the screen of an asciicast file, or animate it",
		Example: "  tuiharness replay run.cast\n  tuiharness replay --at 2.5s run.cast middle.png\n" +
			"  tuiharness replay --animate --speed 2 run.cast demo.gif",
		Args: cobra.RangeArgs(1, 2),
	}
	flags := command.Flags()
	var at, maxIdle cli.DurationFlag
	flags.Var(&at, "at", "at this time, instead of the end")
	marker := flags.String("marker", "", "at this marker")
	animate := flags.Bool("animate", false, "draw all of it, to a .gif or an .svg")
	speed := flags.Float64("speed", 1, "play the animation so many times faster")
	flags.Var(&maxIdle, "max-idle", "the longest that the animation stands still (default 2s)")
	drawing := sessioncmd.AddDrawingFlags(flags)
	command.MarkFlagsMutuallyExclusive("animate", "at")
	command.MarkFlagsMutuallyExclusive("animate", "marker")

	command.RunE = func(_ *cobra.Command, args []string) error {
		hasPicture := len(args) > 1
		switch {
		case *animate && !hasPicture:
			return fault.New(fault.Validation, "--animate needs a file to write, which ends in .gif or .svg")
		case *animate:
			params := sdk.Params{"path": args[0], "output": args[1], "speed": *speed}
			params["max_idle_ms"] = maxIdle.Milliseconds
			maps.Copy(params, drawing())
			return saveAnimation(c, params)
		case flags.Changed("speed") || flags.Changed("max-idle"):
			return fault.New(fault.Validation, "--speed and --max-idle go only with --animate")
		}
		params := sdk.Params{"path": args[0], "at_ms": at.Milliseconds}
		if *marker != "" {
			params["marker"] = *marker
		}
		if hasPicture {
			picture := drawing()
			picture["path"] = args[1]
			params["screenshot"] = picture
		}
		return playRecording(c, params)
	}
	return command
}

func playRecording(c *cli.Run, params sdk.Params) error {
	replayed, err := api.Invoke[*api.ReplayResult](c.Ctx, cli.InProcess(), "replay", params)
	if err != nil {
		return err
	}
	if replayed.Screenshot != nil {
		sessioncmd.NoteMissingCharacters(replayed.Screenshot.Missing)
	}
	replayed.Screenshot = nil // The picture is in its file, and is not printed too.
	return c.Print(replayed, strings.Join(replayed.Screen.Lines, "\n"))
}

func saveAnimation(c *cli.Run, params sdk.Params) error {
	animation, err := cli.InvokeWithProgress[*api.Animation](c, "animate", params)
	if err != nil {
		return err
	}
	sessioncmd.NoteMissingCharacters(animation.Missing)
	seconds := animation.DurationMs / 1000
	kilobytes := (animation.Size + 999) / 1000
	summary := fmt.Sprintf("%s: %d frames, %.1f s, %d KB", params["output"], animation.Frames, seconds, kilobytes)
	return c.Print(animation, summary)
}
