package trialcmd

import (
	"maps"
	"time"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/explore"
)

// Explore returns the command that searches a program for crashes and hangs.
func Explore(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "explore [flags] -- COMMAND [ARGS...]",
		Short: "Look for crashes, hangs and forbidden text with generated input, and exit with 1 for a finding",
		Long: `Send a program generated keys, text, pastes, clicks and resizes, until it crashes, hangs or shows a
forbidden text. Then shrink that failure to the fewest steps that repeat it, and exit with 1.

The program runs in a scratch directory and home. It can read your files, but it can write nowhere else
and has no network. Where that cannot be enforced, this refuses to run without --unconfined.`,
		Example: "  tuiharness explore -- ./app\n  tuiharness explore --time 5m -o test_crash.py -- python app.py",
	}
	flags := command.Flags()
	seed := flags.Int64("seed", 0, "repeat the run that had this seed")
	searchTime := flags.Duration("time", time.Minute, "how long to search")
	hangTime := flags.Duration("hang", 5*time.Second, "how long the program may ignore its input")
	// These flags are passed on as they are, by the names of their parameters.
	passedOn := map[string]any{
		"inputs":     flags.Int("inputs", 0, "stop after this many inputs"),
		"forbid":     flags.StringArray("forbid", nil, "a `regex` that the screen must not show"),
		"allow":      flags.StringArray("allow", nil, "a built-in forbidden `text`, such as Traceback, that is fine"),
		"exit_codes": flags.IntSlice("exit-codes", nil, "the `codes` of a normal exit; any other is a crash"),
		"avoid":      flags.StringArray("avoid", nil, "a `key` that is never pressed"),
		"output":     flags.StringP("output", "o", "", "write a failure as a test to this `file`"),
		"force":      flags.Bool("force", false, "replace that file if it exists"),
		"copy":       flags.StringArray("copy", nil, "an `entry` of the directory of which each start gets a copy"),
		"writable":   flags.StringArray("writable", nil, "a `path` that the program may really change"),
		"unconfined": flags.Bool("unconfined", false, "let random keys change any file, and use the network"),
	}
	programOf := cli.AddProgramFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		program, err := programOf(args)
		if err != nil {
			return err
		}
		params := program.Params()
		maps.Copy(params, passedOn)
		params["time_ms"] = searchTime.Milliseconds()
		params["hang_ms"] = hangTime.Milliseconds()
		if flags.Changed("seed") {
			params["seed"] = *seed
		}
		report, err := cli.InvokeWithProgress[*explore.Report](c, "explore", params)
		if err != nil {
			return err
		}
		if err := c.Print(report, report.Summary); err != nil {
			return err
		}
		if report.Failure != nil {
			return cli.SilentExit(cli.ExitOther)
		}
		return nil
	}
	return command
}
