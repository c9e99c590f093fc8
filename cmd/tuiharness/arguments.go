package main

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

func usageError(command *cobra.Command) *fault.Error {
	return fault.New(fault.Validation, "usage: %s", command.UseLine())
}

// argument returns an optional argument, or "".
func argument(args []string, index int) string {
	if index < len(args) {
		return args[index]
	}
	return ""
}

// isOn reports whether a switch is on.
func isOn(flags *pflag.FlagSet, name string) bool {
	on, _ := flags.GetBool(name) // It fails only for a flag that is no switch.
	return on
}

func parseInteger(arg string) (int, error) {
	number, err := strconv.Atoi(arg)
	if err != nil {
		return 0, fault.New(fault.Validation, "%s is not a whole number", fault.Quote(arg))
	}
	return number, nil
}

// textOrStdin returns an argument or, if that is "-", standard input without its last newline.
func textOrStdin(arg string) (string, error) {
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

// durationFlag takes milliseconds, or a number with a unit such as 10s. It implements pflag.Value.
type durationFlag struct {
	// milliseconds is nil if the flag is not given, which leaves the default to the method.
	milliseconds *float64
}

func (d *durationFlag) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "ms"
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("give milliseconds, or a time such as 10s")
	}
	d.milliseconds = new(duration.Seconds() * 1000)
	return nil
}

// String is empty so that pflag shows no default of its own in the help.
func (d *durationFlag) String() string { return "" }

func (d *durationFlag) Type() string { return "ms" }

func (d *durationFlag) asTimeout() sdk.Option { return sdk.Option{"timeout_ms": d.milliseconds} }

// addTimeoutFlag adds --timeout. shownDefault is only for the help.
func addTimeoutFlag(command *cobra.Command, shownDefault string) *durationFlag {
	timeout := new(durationFlag)
	command.Flags().Var(timeout, "timeout", "milliseconds, or a time such as 10s (default "+shownDefault+")")
	return timeout
}
