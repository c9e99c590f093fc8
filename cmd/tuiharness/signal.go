package main

import "github.com/spf13/cobra"

func (c *cli) signalCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "signal NAME",
		Short:   "Send a signal to the foreground job, and leave the session open",
		Example: "  tuiharness signal SIGINT\n  tuiharness press Ctrl+Z\n  tuiharness signal CONT",
	}
	return c.onSession(command, oneArg, func(id string, args []string) error {
		settled, err := c.client.Signal(c.ctx, id, args[0])
		if err != nil {
			return err
		}
		return c.print(settled, settled.Reason)
	})
}
