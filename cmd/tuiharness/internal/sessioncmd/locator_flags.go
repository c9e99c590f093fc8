package sessioncmd

import (
	"maps"
	"slices"

	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
)

var attributeFlags = []string{"bold", "dim", "italic", "underline", "blink", "reverse", "hidden", "strike"}

var sideFlags = []string{"right-of", "left-of", "above", "below"}

// filterFlags each give the field of a locator that has their name.
var filterFlags = slices.Concat(attributeFlags, sideFlags,
	[]string{"fg", "bg", "link", "region", "within", "has-text", "has-not-text", "nth"})

func locateText(text string) (any, error) { return sdk.Params{"text": text}, nil }

func locateRole(role string) (any, error) {
	return sdk.Params{"element": sdk.Params{"role": role}}, nil
}

func addLocatorFlags(flags *pflag.FlagSet) {
	flags.String("regex", "", "look for this `pattern` instead of TEXT")
	flags.String("role", "", "look for elements of this kind, with TEXT or the pattern in their label")
	flags.Bool("exact", false, "only where TEXT is a whole phrase, or with --role the whole label")
	flags.String("fg", "", "only in this `colour`: a name, a palette number or #rrggbb")
	flags.String("bg", "", "only on this `colour`")
	for _, name := range attributeFlags {
		flags.Bool(name, false, "only with this attribute, or with =false only without it")
	}
	flags.String("link", "", "only as a hyperlink to this `address`")
	addRegionFlag(flags)
	flags.Var(&parsedFlag{kind: "role", parse: locateRole}, "within", "only inside an element of this kind")
	flags.String("has-text", "", "only the matches that show this text")
	flags.String("has-not-text", "", "only the matches that do not show this text")
	for _, name := range sideFlags {
		flags.Var(&parsedFlag{kind: "text", parse: locateText}, name, "only on this side of a text, nearest first")
	}
	flags.Int("nth", 0, "only this match, counted from 0, or back from -1")
	flags.Var(&parsedFlag{kind: "json", parse: parseObject}, "locator", "look for any locator of the method table")
}

// locatorOf returns the locator that the flags and an optional text describe. It is empty if they describe none.
func locatorOf(flags *pflag.FlagSet, args []string) (sdk.Params, error) {
	locator := givenParams(flags, filterFlags...)
	switch {
	case flags.Changed("locator") && slices.ContainsFunc([]string{"role", "regex", "exact"}, flags.Changed):
		return nil, fault.New(fault.Validation, "--locator cannot go with --role, --regex or --exact")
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

// textOrRegex returns the argument or the value of --regex, under the name that goes with it, and --exact.
func textOrRegex(flags *pflag.FlagSet, args []string, textName, regexName string) sdk.Params {
	fields := sdk.Params{}
	if len(args) > 0 {
		fields[textName] = args[0]
	}
	copyFlag(fields, regexName, flags, "regex")
	copyFlag(fields, "exact", flags, "exact")
	return fields
}
