package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/server"
)

// currentFile holds the id of the session that commands act on unless they name another.
func currentFile() string { return filepath.Join(sdk.StateDir(), "current") }

// currentSession returns "" if there is none.
func currentSession() string {
	id, _ := os.ReadFile(currentFile())
	return strings.TrimSpace(string(id))
}

// announceSession prints the description of a new session, and makes it the current one. The session exists either
// way, so each step is tried even if the other fails.
func announceSession(id string, description any) error {
	printErr := printJSON(description)
	writeErr := files.Write("the current session to", currentFile(), []byte(id+"\n"), 0o600)
	return cmp.Or(printErr, writeErr)
}

// argCount is how many arguments a command takes, apart from a session's id in front of them.
type argCount struct{ least, most int }

var (
	noArgs      = argCount{least: 0, most: 0}
	oneArg      = argCount{least: 1, most: 1}
	optionalArg = argCount{least: 0, most: 1}
)

// sessionAction is what a command does once it is connected. id is the session's id or its name.
type sessionAction func(id string, args []string) error

// onSession completes a command that acts on a session.
func (c *cli) onSession(command *cobra.Command, count argCount, run sessionAction) *cobra.Command {
	command.RunE = func(_ *cobra.Command, args []string) error { return c.runOnSession(command, args, count, run) }
	return command
}

// runOnSession takes the session from -s, or else from the first argument, or else the current one.
func (c *cli) runOnSession(command *cobra.Command, args []string, count argCount, run sessionAction) error {
	id := c.session
	isNamed := command.Flags().Changed("session")
	if !isNamed && startsWithSession(args, count) {
		isNamed = true
		id = args[0]
		args = args[1:]
	}
	// An empty id most likely comes from a shell variable that is not set, and must not mean the current session.
	if isNamed && id == "" {
		return fault.New(fault.Validation, "the session's id is empty")
	}
	if len(args) < count.least || len(args) > count.most {
		return usageError(command).Suggest("Put text that has spaces in quotes, and name a session with -s.")
	}
	if !isNamed {
		id = currentSession()
	}
	if id == "" {
		return fault.New(fault.SessionNotFound, "there is no current session").
			Suggest("Run tuiharness create COMMAND, or name a session with -s.")
	}
	if err := c.connect(); err != nil {
		return err
	}
	id, err := c.expandPrefix(id)
	if err != nil {
		return err
	}
	return run(id, args)
}

// prefixForm matches the start of an id, as awn's users shorten one. Any other number is a whole id without its zeros.
var prefixForm = regexp.MustCompile(`^0{1,7}$`)

// expandPrefix returns the id of the one session that a prefix fits. It leaves any other id or name as it is.
func (c *cli) expandPrefix(id string) (string, error) {
	if !prefixForm.MatchString(id) {
		return id, nil
	}
	sessions, err := c.client.List(c.ctx)
	if err != nil {
		return "", err
	}
	sessions = slices.DeleteFunc(sessions, func(session sdk.Session) bool { return !strings.HasPrefix(session.ID, id) })
	if len(sessions) != 1 {
		return "", fault.New(fault.SessionNotFound, "the id %s fits %d sessions", fault.Quote(id), len(sessions))
	}
	return sessions[0].ID, nil
}

// idForm matches an id, or a prefix of one that is too long to be meant as a key or a row.
var idForm = regexp.MustCompile(`^(\d{8}|0{4,7})$`)

// startsWithSession reports whether the first argument names the session. A name cannot be told from other
// arguments, so it counts only for a command that takes none.
func startsWithSession(args []string, count argCount) bool {
	if len(args) <= count.least {
		return false
	}
	return count == noArgs || idForm.MatchString(args[0])
}

// resolve turns a name into an id. A command that makes several calls does so first, so that they all reach the
// same session.
func (c *cli) resolve(idOrName string) (string, error) {
	handle, err := c.client.Handle(c.ctx, idOrName)
	if err != nil {
		return "", err
	}
	return server.ID(handle), nil
}

// completeSessions offers the sessions to a shell's completion, which has no place for an error.
func (c *cli) completeSessions(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	client, err := sdk.Connect()
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	sessions, _ := client.List(c.ctx)
	var choices []string
	for _, session := range sessions {
		choices = append(choices, cobra.CompletionWithDesc(cmp.Or(session.Name, session.ID), session.Command))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}
