package main

import "github.com/spf13/cobra"

func (c *cli) signalCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "signal NAME",
		Short:   "Send a signal to the foreground job, and leave the session open",
		Example: "  tuiharness signal SIGINT\n  tuiharness press Ctrl+Z\n  tuiharness signal CONT",
	}
	show := addShowFlag(command)
	return c.onSession(command, oneArg, func(id string, args []string) error {
		settled, err := c.client.Signal(c.ctx, id, args[0])
		if err != nil {
			return err
		}
		if *show {
			return c.showReaction(id, settled)
		}
		return c.print(settled, settled.Reason)
	})
}
