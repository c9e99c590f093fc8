package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/tuiharness/tuiharness/core/fault"
)

// FindFlag returns our flag that is written as --name or -n, or nil.
func FindFlag(flags *pflag.FlagSet, written string) *pflag.Flag {
	if name, ok := strings.CutPrefix(written, "--"); ok {
		return flags.Lookup(name)
	}
	if letter, ok := strings.CutPrefix(written, "-"); ok && len(letter) == 1 {
		return flags.ShorthandLookup(letter)
	}
	return nil
}

// TakesValue reports whether a flag needs a value. The flag may be nil.
func TakesValue(flag *pflag.Flag) bool { return flag != nil && flag.NoOptDefVal == "" }

// withFlagNames returns an error that names each parameter by its flag, where the command has one.
func withFlagNames(failure *fault.Error, flags *pflag.FlagSet) *fault.Error {
	// No flag leads to an unknown field, so that one stands in JSON that the user has written.
	if _, isUnknownName := failure.Context["name"]; isUnknownName {
		return failure
	}
	return failure.Respelled(func(parameter string) string {
		name := strings.ReplaceAll(strings.TrimSuffix(parameter, "_ms"), "_", "-")
		if flags.Lookup(name) == nil {
			return parameter
		}
		return "--" + name
	})
}
