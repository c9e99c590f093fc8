package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

func currentFile() string { return filepath.Join(sdk.StateDir(), "current") }

func current() string {
	id, _ := os.ReadFile(currentFile()) // without the file there is none
	return strings.TrimSpace(string(id))
}

func setCurrent(id string) error {
	return files.Write("the current session to", currentFile(), []byte(id+"\n"), 0o600)
}

var idForm = regexp.MustCompile(`^\d{8}$`)

// onSession completes a command that acts on a session and takes from least to most arguments. An id
// before them names the session, and so does a name if the command takes none.
func (c *cli) onSession(command *cobra.Command, least, most int, run func(id string, args []string) error) *cobra.Command {
	command.RunE = func(_ *cobra.Command, args []string) error { return c.runOnSession(command, args, least, most, run) }
	return command
}

func (c *cli) runOnSession(command *cobra.Command, args []string, least, most int, run func(id string, args []string) error) error {
	id, named := c.session, command.Flags().Changed("session")
	if !named && len(args) > least && (most == 0 || idForm.MatchString(args[0])) {
		id, args, named = args[0], args[1:], true
	}
	if named && id == "" { // from a variable that was not set, most likely
		return fault.New(fault.Validation, "the session's id is empty")
	}
	if len(args) < least || len(args) > most {
		return fault.New(fault.Validation, "usage: %s", command.UseLine()).Suggest("Put text that has spaces in quotes, and name a session with -s.")
	}
	if id = cmp.Or(id, current()); id == "" {
		return fault.New(fault.SessionNotFound, "there is no current session").Suggest("Run tuiharness create COMMAND, or name a session with -s.")
	}
	if err := c.connect(); err != nil {
		return err
	}
	return run(id, args)
}

func integers(args []string) ([]int, error) {
	numbers := make([]int, len(args))
	for index, arg := range args {
		var err error
		if numbers[index], err = strconv.Atoi(arg); err != nil {
			return nil, fault.New(fault.Validation, "%s is not a whole number", fault.Quote(arg))
		}
	}
	return numbers, nil
}

func (c *cli) completeSessions(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	if client, err := sdk.Connect(); err == nil {
		sessions, _ := client.List(c.ctx) // a shell can show no error here
		for _, session := range sessions {
			names = append(names, cmp.Or(session.Name, session.ID)+"\t"+session.Command)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
