package sessioncmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/screen"
)

// inputParams turns a command's arguments into the parameters of its method.
type inputParams func(args []string) (sdk.Params, error)

// onInput completes a command whose method waits for the program to react. It prints "ok" or, with --show, the screen.
func onInput(
	c *cli.Run, command *cobra.Command, count cli.ArgCount, method string, paramsOf inputParams,
) *cobra.Command {
	show := addShowFlag(command)
	return c.OnSession(command, count, func(id string, args []string) error {
		params, err := paramsOf(args)
		if err != nil {
			return err
		}
		var settled sdk.Settled
		err = c.Client.CallOn(c.Ctx, id, method, &settled, params)
		if err != nil || !*show {
			return c.Done(err)
		}
		return showReaction(c, id, settled)
	})
}

func addShowFlag(command *cobra.Command) *bool {
	return command.Flags().Bool("show", false, "print the screen afterwards")
}

// reaction is what an input command prints with --show and --json.
type reaction struct {
	OK bool `json:"ok"`
	sdk.Settled
	Screen *screen.Screen `json:"screen"`
}

func showReaction(c *cli.Run, id string, settled sdk.Settled) error {
	shown := new(screen.Screen)
	if err := c.Client.CallOn(c.Ctx, id, "read", shown); err != nil {
		return err
	}
	if c.JSON {
		return cli.PrintJSON(reaction{OK: true, Settled: settled, Screen: shown})
	}
	printScreen(shown)
	if !settled.Settled && !shown.Stopped {
		cli.Note("the program has not settled (%s), so the screen may still change", settled.Reason)
	}
	return nil
}

// printScreen leaves out the blank rows at the bottom. Those between others stay, so that rows can be counted.
func printScreen(shown *screen.Screen) {
	fmt.Println(strings.TrimRight(strings.Join(shown.Lines, "\n"), "\n"))
	if shown.Stopped {
		cli.Note("the program is stopped; tuiharness signal CONT resumes it")
	}
	noteExit(shown.Exit)
}

// noteExit says how a program has ended, and nothing while it runs.
func noteExit(exit *screen.Exit) {
	if exit != nil {
		cli.Note("the program %v", exit)
	}
}
