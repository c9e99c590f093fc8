package sessioncmd

import (
	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

// Signal returns the command that sends a signal to the program.
func Signal(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "signal NAME",
		Short:   "Send a signal to the foreground job, and leave the session open",
		Example: "  tuiharness signal SIGINT\n  tuiharness press Ctrl+Z\n  tuiharness signal CONT",
	}
	show := addShowFlag(command)
	return c.OnSession(command, cli.OneArg, func(id string, args []string) error {
		settled, err := c.Client.Signal(c.Ctx, id, args[0])
		if err != nil {
			return err
		}
		if *show {
			return showReaction(c, id, settled)
		}
		return c.Print(settled, settled.Reason)
	})
}
