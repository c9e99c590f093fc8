package main

import (
	"fmt"
	"os"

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
			fmt.Fprintln(os.Stderr, "The start of this output is missing, because there was too much to keep.")
		}
		if output.FullScreen {
			fmt.Fprintln(os.Stderr, "What was drawn on the alternate screen is left out. Use show for that.")
		}
		_, err = fmt.Print(output.Text)
		return err
	})
}
