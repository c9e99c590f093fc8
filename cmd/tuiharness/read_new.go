package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func (c *cli) readNewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "read-new [SESSION]",
		Short:             "Print what the program has written since the previous read-new",
		Example:           "  tuiharness read-new >>server.log",
		ValidArgsFunction: c.completeSessions,
	}
	return c.onSession(command, noArgs, func(id string, _ []string) error {
		output, err := c.client.ReadNew(c.ctx, id)
		if err != nil {
			return err
		}
		if c.json {
			return printJSON(output)
		}
		if output.Truncated {
			note("the start of this output is missing, because there was too much to keep")
		}
		if output.FullScreen {
			note("what was drawn on the alternate screen is left out, and show prints it")
		}
		_, err = fmt.Print(output.Text)
		return err
	})
}
