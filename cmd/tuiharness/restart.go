package main

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func (c *cli) restartCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "restart [SESSION]",
		Short:             "End a program and start it again, under the same id",
		ValidArgsFunction: c.completeSessions,
	}
	signal := command.Flags().String("signal", "SIGHUP", "the signal that asks the program to end")
	return c.onSession(command, noArgs, func(id string, _ []string) error {
		pid, err := c.client.Restart(c.ctx, id, sdk.Option{"signal": *signal})
		if err != nil {
			return err
		}
		return c.print(map[string]int{"pid": pid}, "ok")
	})
}
