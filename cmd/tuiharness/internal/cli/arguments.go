package cli

import (
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// UsageError returns the error for arguments that do not fit a command, with its line of usage.
func UsageError(command *cobra.Command) *fault.Error {
	return fault.New(fault.Validation, "usage: %s", command.UseLine())
}

// Argument returns an optional argument, or "".
func Argument(args []string, index int) string {
	if index < len(args) {
		return args[index]
	}
	return ""
}

// IsOn reports whether a switch is on.
func IsOn(flags *pflag.FlagSet, name string) bool {
	on, _ := flags.GetBool(name) // It fails only for a flag that is no switch.
	return on
}

// ParseInteger reads an argument that must be a whole number.
func ParseInteger(arg string) (int, error) {
	number, err := strconv.Atoi(arg)
	if err != nil {
		return 0, fault.New(fault.Validation, "%s is not a whole number", fault.Quote(arg))
	}
	return number, nil
}

// TextOrStdin returns an argument or, if that is "-", standard input without its last newline.
func TextOrStdin(arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	// The one byte more makes the daemon refuse a text that is too long, which would otherwise be cut.
	text, err := io.ReadAll(io.LimitReader(os.Stdin, api.MaxRequestBytes+1))
	if err != nil {
		return "", fault.File("read", "standard input", err)
	}
	return strings.TrimSuffix(string(text), "\n"), nil
}

// DurationFlag takes milliseconds, or a number with a unit such as 10s. It implements pflag.Value.
type DurationFlag struct {
	// Milliseconds is nil if the flag is not given, which leaves the default to the method.
	Milliseconds *float64
}

// Set implements pflag.Value.
func (d *DurationFlag) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "ms"
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("give milliseconds, or a time such as 10s")
	}
	d.Milliseconds = new(duration.Seconds() * 1000)
	return nil
}

// String is empty so that pflag shows no default of its own in the help.
func (d *DurationFlag) String() string { return "" }

// Type names the value in the help.
func (d *DurationFlag) Type() string { return "ms" }

// AsTimeout returns the flag's value as the timeout of a call.
func (d *DurationFlag) AsTimeout() sdk.Option { return sdk.Option{"timeout_ms": d.Milliseconds} }

// AddTimeoutFlag adds --timeout. shownDefault is only for the help.
func AddTimeoutFlag(command *cobra.Command, shownDefault string) *DurationFlag {
	timeout := new(DurationFlag)
	command.Flags().Var(timeout, "timeout", "milliseconds, or a time such as 10s (default "+shownDefault+")")
	return timeout
}
