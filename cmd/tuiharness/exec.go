package main

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func (c *cli) execCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "exec LINE",
		Short:   "Run a line in a shell or REPL, and print its output and the screen as JSON",
		Example: "  tuiharness exec 'ls -l' | jq -r .output\n  tuiharness exec --wait-text Listening 'npm start'",
	}
	waitText := command.Flags().String("wait-text", "", "return when this is in the output or in the prompt after it")
	timeout := addTimeoutFlag(command, "5000")
	return c.onSession(command, oneArg, func(id string, args []string) error {
		options := []sdk.Option{timeout.asTimeout()}
		if *waitText != "" {
			options = append(options, sdk.WaitText(*waitText), sdk.Option{"wait_in_prompt": true})
		}
		executed, err := c.client.Exec(c.ctx, id, args[0], options...)
		if err != nil {
			return err
		}
		return printJSON(executed)
	})
}
