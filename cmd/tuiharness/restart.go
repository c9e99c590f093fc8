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
	return c.onInput(command, noArgs, "restart", func([]string) (sdk.Params, error) {
		return sdk.Params{"signal": *signal}, nil
	})
}
