package main

import (
	"encoding/json"

	"github.com/spf13/cobra"
)

func (c *cli) waitCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "wait [TEXT]",
		Short:   "Wait until the screen or the program is in some state",
		Example: "  tuiharness wait Saved\n  tuiharness wait --gone Loading --timeout 30s\n  tuiharness wait --exit",
	}
	timeout := addTimeoutFlag(command, "5000")
	flags := command.Flags()
	// Each of these flags has the name of the parameter that it gives.
	conditionFlags := map[string]any{
		"text":   flags.String("text", "", "until this is shown"),
		"gone":   flags.String("gone", "", "until this is not shown"),
		"regex":  flags.String("regex", "", "until this pattern is shown"),
		"stable": flags.Bool("stable", false, "until the screen stops changing"),
		"exit":   flags.Bool("exit", false, "until the program has ended"),
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		params := timeout.asTimeout()
		// The argument is the text to wait for, unless a flag gives the condition.
		count := oneArg
		for name, value := range conditionFlags {
			if flags.Changed(name) {
				params[name] = value
				count = noArgs
			}
		}
		return c.runOnSession(command, args, count, func(id string, args []string) error {
			if len(args) > 0 {
				params["text"] = args[0]
			}
			var result json.RawMessage
			if err := c.client.CallOn(c.ctx, id, "wait", &result, params); err != nil {
				return err
			}
			return c.print(result, "ok")
		})
	}
	return command
}
