package sessioncmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

// ReadNew returns the command that prints the output since the last read.
func ReadNew(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:               "read-new [SESSION]",
		Short:             "Print what the program has written since the previous read-new",
		Example:           "  tuiharness read-new >>server.log",
		ValidArgsFunction: c.CompleteSessions,
	}
	return c.OnSession(command, cli.NoArgs, func(id string, _ []string) error {
		output, err := c.Client.ReadNew(c.Ctx, id)
		if err != nil {
			return err
		}
		if c.JSON {
			return cli.PrintJSON(output)
		}
		if output.Truncated {
			cli.Note("the start of this output is missing, because there was too much to keep")
		}
		if output.FullScreen {
			cli.Note("what was drawn on the alternate screen is left out, and show prints it")
		}
		_, err = fmt.Print(output.Text)
		return err
	})
}
