package sessioncmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Wait returns the command that waits for a condition of the screen or the program.
func Wait(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "wait [TEXT]",
		Short: "Wait until the screen or the program is in some state",
		Example: `  tuiharness wait Saved
  tuiharness wait --gone Loading --timeout 30s
  code=$(tuiharness wait --exit --code)`,
	}
	timeout := cli.AddTimeoutFlag(command, "5000")
	flags := command.Flags()
	// Each of these flags has the name of the parameter that it gives, with - for _.
	conditionFlags := map[string]any{
		"text":     flags.String("text", "", "until this is shown"),
		"gone":     flags.String("gone", "", "until this is not shown"),
		"regex":    flags.String("regex", "", "until this pattern is shown"),
		"stable":   flags.Bool("stable", false, "until the screen stops changing"),
		"changed":  flags.Bool("changed", false, "until the screen differs from before the latest input"),
		"raw-mode": flags.Bool("raw-mode", false, "until the program takes its input key by key"),
		"exit":     flags.Bool("exit", false, "until the program has ended, and note its exit code on standard error"),
	}
	addShowFlag(command)
	code := flags.Bool("code", false, "with --exit, print the exit code or the signal's name alone")
	command.MarkFlagsMutuallyExclusive("show", "code")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if *code && !cli.IsOn(flags, "exit") {
			return fault.New(fault.Validation, "--code needs --exit")
		}
		params := timeout.AsTimeout()
		// The argument is the text to wait for, unless a flag gives the condition.
		count := cli.OneArg
		for name, value := range conditionFlags {
			if flags.Changed(name) {
				params[strings.ReplaceAll(name, "-", "_")] = value
				count = cli.NoArgs
			}
		}
		return c.RunOnSession(command, args, count, func(id string, args []string) error {
			if len(args) > 0 {
				params["text"] = args[0]
			}
			var result api.WaitResult
			if err := c.Client.CallOn(c.Ctx, id, "wait", &result, params); err != nil {
				return err
			}
			return printWaited(c, result, flags)
		})
	}
	return command
}

func printWaited(c *cli.Run, result api.WaitResult, flags *pflag.FlagSet) error {
	switch {
	case c.JSON:
		return cli.PrintJSON(result)
	case cli.IsOn(flags, "code"):
		return printExitCode(*result.Screen.Exit)
	case cli.IsOn(flags, "show"):
		printScreen(result.Screen)
		return nil
	case cli.IsOn(flags, "exit"):
		// Scripts may compare the output with "ok", so the code goes into a note.
		noteExit(result.Screen.Exit)
	}
	return c.Done(nil)
}

func printExitCode(exit screen.Exit) error {
	switch {
	case exit.Code != nil:
		fmt.Println(*exit.Code)
	case exit.Signal != nil:
		fmt.Println(*exit.Signal)
	default:
		return fault.New(fault.SessionExited, "the program %v", exit)
	}
	return nil
}
