package cli

import (
	"strings"

	"github.com/spf13/pflag"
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
