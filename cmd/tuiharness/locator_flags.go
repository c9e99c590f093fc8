package main

import (
	"maps"
	"slices"

	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
)

var attributeFlags = []string{"bold", "dim", "italic", "underline", "blink", "reverse", "hidden", "strike"}

// filterFlags each give the field of a locator that has their name.
var filterFlags = slices.Concat(attributeFlags, []string{"fg", "bg", "link", "region", "nth"})

func addLocatorFlags(flags *pflag.FlagSet) {
	flags.String("regex", "", "look for this `pattern` instead of TEXT")
	flags.String("role", "", "look for elements of this kind, as detect lists them, with TEXT or the pattern in the label")
	flags.String("fg", "", "only in this `colour`: a name, a palette number or #rrggbb")
	flags.String("bg", "", "only on this `colour`")
	for _, name := range attributeFlags {
		flags.Bool(name, false, "only with this attribute, or with =false only without it")
	}
	flags.String("link", "", "only as a hyperlink to this `address`")
	addRegionFlag(flags)
	flags.Int("nth", 0, "only this match, counted from 0, or back from -1")
	flags.Var(&parsedFlag{kind: "json", parse: parseObject}, "locator", "look for any locator of the method table")
}

// locatorOf returns the locator that the flags and an optional text describe. It is empty if they describe none.
func locatorOf(flags *pflag.FlagSet, args []string) (sdk.Params, error) {
	locator := givenParams(flags, filterFlags...)
	switch {
	case flags.Changed("locator") && (flags.Changed("role") || flags.Changed("regex")):
		return nil, fault.New(fault.Validation, "--locator cannot go with --role or --regex")
	case flags.Changed("locator"):
		copyFlag(locator, "of", flags, "locator")
	case flags.Changed("role"):
		element := textOrRegex(flags, args, "label", "label_regex")
		copyFlag(element, "role", flags, "role")
		locator["element"] = element
	default:
		maps.Copy(locator, textOrRegex(flags, args, "text", "regex"))
	}
	return locator, nil
}

// textOrRegex returns the argument or the value of --regex, under the name that goes with it.
func textOrRegex(flags *pflag.FlagSet, args []string, textName, regexName string) sdk.Params {
	fields := sdk.Params{}
	if len(args) > 0 {
		fields[textName] = args[0]
	}
	copyFlag(fields, regexName, flags, "regex")
	return fields
}
