package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// The exit codes of a failure.
const (
	exitOther       = 1
	exitUsage       = 2
	exitTimeout     = 3
	exitSession     = 4
	exitDaemon      = 5
	exitInterrupted = 130
)

func exitCode(failure *fault.Error) int {
	switch failure.Category {
	case "validation", "input":
		return exitUsage
	case "timeout":
		return exitTimeout
	case "session":
		return exitSession
	case "daemon", "transport", "auth":
		return exitDaemon
	case "cancelled":
		return exitInterrupted
	default:
		return exitOther
	}
}

// commandFailed passes on the exit code of a command that ran in a session. It has printed its own errors.
type commandFailed struct{ code int }

func (e commandFailed) Error() string { return fmt.Sprintf("the command exited with code %d", e.code) }

// report prints the error of a command, unless that has been done, and returns the exit code.
func (c *cli) report(command *cobra.Command, err error) int {
	if status, isPrinted := errors.AsType[silentExit](err); isPrinted {
		return int(status)
	}
	if failed, ok := errors.AsType[commandFailed](err); ok {
		return failed.code
	}
	failure, isOurs := errors.AsType[*fault.Error](err)
	if !isOurs {
		failure = commandLineError(command, err)
		// Parsing has stopped at the mistake, perhaps before it came to --json.
		c.json = c.json || asksForJSON(os.Args)
	}
	c.printFailure(failure)
	return exitCode(failure)
}

// printFailure prints an error as JSON on standard output, or else as text on standard error.
func (c *cli) printFailure(failure *fault.Error) {
	if c.json {
		fmt.Printf("%s\n", api.Failure(failure).JSON())
		return
	}
	fmt.Fprintln(os.Stderr, "error:", failure.Message)
	if failure.Suggestion != "" {
		fmt.Fprintln(os.Stderr, "hint:", failure.Suggestion)
	}
}

// commandLineError adds advice to an error of cobra's.
func commandLineError(command *cobra.Command, err error) *fault.Error {
	message := err.Error()
	failure := fault.New(fault.Validation, "%s", message)
	if strings.HasPrefix(message, "unknown") && strings.Contains(message, "flag") {
		return failure.Suggest("Put -- before a text that starts with a dash, or add --help for the flags.")
	}
	return failure.Suggest("Run %s --help.", command.CommandPath())
}

func asksForJSON(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.Contains(args, "--json") || slices.Contains(args, "-j")
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fault.File("write to", "standard output", err)
	}
	return nil
}

// print shows a result as JSON with --json, and else as text.
func (c *cli) print(value any, text string) error {
	if c.json {
		return printJSON(value)
	}
	fmt.Println(text)
	return nil
}

// note tells the reader something about a result. It goes to standard error, where a script does not capture it.
func note(format string, args ...any) { fmt.Fprintf(os.Stderr, "note: "+format+"\n", args...) }

// done ends a command that has no result. It prints "ok" unless there is an error.
func (c *cli) done(err error) error {
	if err != nil {
		return err
	}
	return c.print(map[string]bool{"ok": true}, "ok")
}

// printable replaces control characters, so that the words of a model or a server cannot steer the reader's terminal.
func printable(text string) string {
	return strings.Map(func(char rune) rune {
		isLayout := char == '\n' || char == '\t'
		if unicode.IsControl(char) && !isLayout {
			return unicode.ReplacementChar
		}
		return char
	}, text)
}
