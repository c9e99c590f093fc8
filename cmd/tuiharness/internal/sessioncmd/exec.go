package sessioncmd

import (
	"fmt"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Exec returns the command that runs a command in a shell and prints its output.
func Exec(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "exec LINE",
		Short: "Run a line in a shell or REPL, and print its output, alone or as JSON with the screen",
		Example: `  tuiharness exec --output 'ls -l'
  tuiharness exec 'make test' | jq .exit_code
  tuiharness exec --wait-text Listening 'npm start'`,
	}
	flags := command.Flags()
	alone := flags.BoolP("output", "o", false, "print the output alone, and exit with the command's code")
	waitText := flags.String("wait-text", "", "return when this is in the output or in the prompt after it")
	secret := addSecretFlag(command)
	timeout := cli.AddTimeoutFlag(command, "5000")
	return c.OnSession(command, cli.OneArg, func(id string, args []string) error {
		if *alone && c.JSON {
			return fault.New(fault.Validation, "--output prints text, so it cannot go with --json")
		}
		options := []sdk.Option{timeout.AsTimeout(), {"secret": *secret}}
		if *waitText != "" {
			options = append(options, sdk.WaitText(*waitText), sdk.Option{"wait_in_prompt": true})
		}
		executed, err := c.Client.Exec(c.Ctx, id, args[0], options...)
		switch {
		case err != nil && *alone:
			printOutputSoFar(fault.From(err))
			return err
		case err != nil:
			return err
		case *alone:
			printOutput(executed.Output, executed.Truncated)
			return passOnStatus(executed)
		default:
			return cli.PrintJSON(executed)
		}
	})
}

func printOutput(output string, isTruncated bool) {
	if output != "" {
		fmt.Println(output)
	}
	if isTruncated {
		cli.Note("the output is cut: its start is missing")
	}
}

// printOutputSoFar prints what a command had written when the wait for it failed.
func printOutputSoFar(failure *fault.Error) {
	if output, ok := failure.Context["output"].(string); ok {
		printOutput(output, failure.Context["truncated"] == true)
	}
}

// passOnStatus returns an error if the command has failed, and notes it if the command has not finished.
func passOnStatus(executed sdk.Executed) error {
	exit := executed.Screen.Exit
	switch {
	case executed.ExitCode != nil && *executed.ExitCode != 0:
		return cli.SilentExit(*executed.ExitCode)
	case exit != nil && exit.Signal != nil:
		return fault.New(fault.SessionExited, "the program was ended by %s", *exit.Signal)
	case executed.Waiting:
		cli.Note("the command has not finished: it waits for input after %s", fault.Quote(executed.Prompt))
	case !executed.Finished:
		cli.Note("the command is still running")
	}
	return nil
}
