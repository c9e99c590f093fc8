package cli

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

// CurrentFile holds the id of the session that commands act on unless they name another.
func CurrentFile() string { return filepath.Join(sdk.StateDir(), "current") }

// CurrentSession returns "" if there is none.
func CurrentSession() string {
	id, _ := os.ReadFile(CurrentFile())
	return strings.TrimSpace(string(id))
}

// AnnounceSession prints the description of a new session, and makes it the current one. The session exists either
// way, so each step is tried even if the other fails.
func AnnounceSession(id string, description any) error {
	printErr := PrintJSON(description)
	writeErr := files.Write("the current session to", CurrentFile(), []byte(id+"\n"), 0o600)
	return cmp.Or(printErr, writeErr)
}

// ArgCount is how many arguments a command takes, apart from a session's id in front of them.
type ArgCount struct{ Least, Most int }

// These are the counts that most commands take.
var (
	NoArgs      = ArgCount{Least: 0, Most: 0}
	OneArg      = ArgCount{Least: 1, Most: 1}
	OptionalArg = ArgCount{Least: 0, Most: 1}
)

// sessionAction is what a command does once it is connected. id is the session's id or its name.
type sessionAction func(id string, args []string) error

// OnSession completes a command that acts on a session.
func (c *Run) OnSession(command *cobra.Command, count ArgCount, run sessionAction) *cobra.Command {
	command.RunE = func(_ *cobra.Command, args []string) error { return c.RunOnSession(command, args, count, run) }
	return command
}

// RunOnSession takes the session from -s, or else from the first argument, or else the current one.
func (c *Run) RunOnSession(command *cobra.Command, args []string, count ArgCount, run sessionAction) error {
	id := c.Session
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
	if len(args) < count.Least || len(args) > count.Most {
		return UsageError(command).Suggest("Put text that has spaces in quotes, and name a session with -s.")
	}
	if !isNamed {
		id = CurrentSession()
	}
	if id == "" {
		return fault.New(fault.SessionNotFound, "there is no current session").
			Suggest("Run tuiharness create COMMAND, or name a session with -s.")
	}
	if err := c.Connect(); err != nil {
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
func (c *Run) expandPrefix(id string) (string, error) {
	if !prefixForm.MatchString(id) {
		return id, nil
	}
	sessions, err := c.Client.List(c.Ctx)
	if err != nil {
		return "", err
	}
	sessions = slices.DeleteFunc(sessions, func(session sdk.Session) bool { return !strings.HasPrefix(session.ID, id) })
	if len(sessions) != 1 {
		return "", fault.New(fault.SessionNotFound, "the id %s fits %d sessions", fault.Quote(id), len(sessions))
	}
	return sessions[0].ID, nil
}

// IDForm matches an id, or a prefix of one that is too long to be meant as a key or a row.
var IDForm = regexp.MustCompile(`^(\d{8}|0{4,7})$`)

// startsWithSession reports whether the first argument names the session. A name cannot be told from other
// arguments, so it counts only for a command that takes none.
func startsWithSession(args []string, count ArgCount) bool {
	if len(args) <= count.Least {
		return false
	}
	return count == NoArgs || IDForm.MatchString(args[0])
}

// Resolve turns a name into an id. A command that makes several calls does so first, so that they all reach the
// same session.
func (c *Run) Resolve(idOrName string) (string, error) {
	handle, err := c.Client.Handle(c.Ctx, idOrName)
	if err != nil {
		return "", err
	}
	return server.ID(handle), nil
}

// CompleteSessions offers the sessions to a shell's completion, which has no place for an error.
func (c *Run) CompleteSessions(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	client, err := sdk.Connect()
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	sessions, _ := client.List(c.Ctx)
	var choices []string
	for _, session := range sessions {
		choices = append(choices, cobra.CompletionWithDesc(cmp.Or(session.Name, session.ID), session.Command))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}
