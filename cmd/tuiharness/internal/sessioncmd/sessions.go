package sessioncmd

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

// List returns the command that lists the sessions.
func List(c *cli.Run) *cobra.Command {
	return cli.SimpleCommand("list", "List the sessions, with * before the current one",
		func() error { return listSessions(c) })
}

func listSessions(c *cli.Run) error {
	if err := c.Connect(); err != nil {
		return err
	}
	sessions, err := c.Client.List(c.Ctx)
	if err != nil {
		return err
	}
	current := cli.CurrentSession()
	var lines []string
	for _, session := range sessions {
		lines = append(lines, describeSession(session, session.ID == current))
	}
	text := cmp.Or(strings.Join(lines, "\n"), "(no sessions)")
	return c.Print(map[string]any{"sessions": sessions, "current": current}, text)
}

func describeSession(session sdk.Session, isCurrent bool) string {
	marker := " "
	if isCurrent {
		marker = "*"
	}
	name := cmp.Or(session.Name, "-")
	state := cli.DescribeExit(session.Exit)
	if session.Stopped {
		state = "stopped"
	}
	return fmt.Sprintf("%s %s  %s  %s  %q", marker, session.ID, name, state, session.Command)
}

// Close returns the command that ends a session.
func Close(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:               "close [SESSION]",
		Short:             "End a program and all of its descendants",
		ValidArgsFunction: c.CompleteSessions,
	}
	return c.OnSession(command, cli.NoArgs, func(idOrName string, _ []string) error {
		id, err := c.Resolve(idOrName)
		if err != nil {
			return err
		}
		exit, err := c.Client.Close(c.Ctx, id)
		if err != nil {
			return err
		}
		if id == cli.CurrentSession() {
			_ = os.Remove(cli.CurrentFile()) // If the file stays, the next command says that its session is closed.
		}
		return c.Print(map[string]any{"exit": exit}, "ok")
	})
}
