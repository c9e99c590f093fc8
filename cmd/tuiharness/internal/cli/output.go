package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// The exit codes of a failure.
const (
	ExitOther       = 1
	exitUsage       = 2
	exitTimeout     = 3
	exitSession     = 4
	exitDaemon      = 5
	ExitInterrupted = 130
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
		return ExitInterrupted
	default:
		return ExitOther
	}
}

// SilentExit ends the command with a code, after all has been printed.
type SilentExit int

func (e SilentExit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Report prints the error of a command, unless that has been done, and returns the exit code.
func (c *Run) Report(command *cobra.Command, err error) int {
	if status, isPrinted := errors.AsType[SilentExit](err); isPrinted {
		return int(status)
	}
	failure, isOurs := errors.AsType[*fault.Error](err)
	if !isOurs {
		failure = commandLineError(command, err)
		// Parsing has stopped at the mistake, perhaps before it came to --json.
		c.JSON = c.JSON || asksForJSON(os.Args)
	}
	c.PrintFailure(withFlagNames(failure, command.Flags()))
	return exitCode(failure)
}

// PrintFailure prints an error as JSON on standard output, or else as text on standard error.
func (c *Run) PrintFailure(failure *fault.Error) {
	if c.JSON {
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

// PrintJSON prints a value as one line of JSON.
func PrintJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fault.File("write to", "standard output", err)
	}
	return nil
}

// Print shows a result as JSON with --json, and else as text.
func (c *Run) Print(value any, text string) error {
	if c.JSON {
		return PrintJSON(value)
	}
	fmt.Println(text)
	return nil
}

// Note tells the reader something about a result. It goes to standard error, where a script does not capture it.
func Note(format string, args ...any) { fmt.Fprintf(os.Stderr, "note: "+format+"\n", args...) }

// Done ends a command that has no result. It prints "ok" unless there is an error.
func (c *Run) Done(err error) error {
	if err != nil {
		return err
	}
	return c.Print(map[string]bool{"ok": true}, "ok")
}

// Printable replaces control characters, so that the words of a model or a server cannot steer the reader's terminal.
func Printable(text string) string {
	return strings.Map(func(char rune) rune {
		isLayout := char == '\n' || char == '\t'
		if unicode.IsControl(char) && !isLayout {
			return unicode.ReplacementChar
		}
		return char
	}, text)
}

// DescribeExit says in a few words how a program has ended.
func DescribeExit(exit *sdk.Exit) string {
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
