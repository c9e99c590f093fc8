package main

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func (c *cli) listCommand() *cobra.Command {
	return simpleCommand("list", "List the sessions, with * before the current one", c.listSessions)
}

func (c *cli) listSessions() error {
	if err := c.connect(); err != nil {
		return err
	}
	sessions, err := c.client.List(c.ctx)
	if err != nil {
		return err
	}
	current := currentSession()
	var lines []string
	for _, session := range sessions {
		lines = append(lines, describeSession(session, session.ID == current))
	}
	text := cmp.Or(strings.Join(lines, "\n"), "(no sessions)")
	return c.print(map[string]any{"sessions": sessions, "current": current}, text)
}

func describeSession(session sdk.Session, isCurrent bool) string {
	marker := " "
	if isCurrent {
		marker = "*"
	}
	name := cmp.Or(session.Name, "-")
	state := describeExit(session.Exit)
	if session.Stopped {
		state = "stopped"
	}
	return fmt.Sprintf("%s %s  %s  %s  %q", marker, session.ID, name, state, session.Command)
}

func describeExit(exit *sdk.Exit) string {
	switch {
	case exit == nil:
		return "running"
	case exit.Code != nil:
		return "exit " + strconv.Itoa(*exit.Code)
	case exit.Signal != nil:
		return *exit.Signal
	default:
		return "ended"
	}
}

func (c *cli) closeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "close [SESSION]",
		Short:             "End a program and all of its descendants",
		ValidArgsFunction: c.completeSessions,
	}
	return c.onSession(command, noArgs, func(idOrName string, _ []string) error {
		id, err := c.resolve(idOrName)
		if err != nil {
			return err
		}
		exit, err := c.client.Close(c.ctx, id)
		if err != nil {
			return err
		}
		if id == currentSession() {
			_ = os.Remove(currentFile()) // If the file stays, the next command says that its session is closed.
		}
		return c.print(map[string]any{"exit": exit}, "ok")
	})
}
