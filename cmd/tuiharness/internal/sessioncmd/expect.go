package sessioncmd

import (
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Each of these flags gives the parameter of expect that has its name.
var (
	terminalClaimFlags = []string{"cursor", "title", "title-regex", "exit-code", "running", "restored"}
	locatorClaimFlags  = []string{
		"count", "texts", "whole-text", "value", "value-regex", "focused", "checked", "selected", "enabled",
	}
)

// FlagsInPlaceOfText are those with which expect takes no TEXT.
var FlagsInPlaceOfText = slices.Concat(terminalClaimFlags,
	[]string{"cursor-shape", "cursor-visible", "regex", "locator"})

// Expect returns the command that asserts something about the screen or the program.
func Expect(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "expect [TEXT]",
		Short: "Retry an assertion until it holds, or exit with 1 and the screen",
		Long: `Retry an assertion until it holds, and print "ok". At the timeout, or when the program has ended,
exit with 1 and say what the screen showed.

TEXT and the flags from --regex to --locator describe places on the screen. The claim is that there is such a
place, unless one of the flags from --count on makes another.`,
		Example: `  tuiharness expect Saved
  tuiharness expect --not Error
  tuiharness expect 'A name is required' --fg red
  tuiharness expect --reverse --contains 'Green tea'
  tuiharness expect --role checkbox Docker --checked
  tuiharness expect --not Traceback --scrollback all
  tuiharness expect --exit-code 0`,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Bool("not", false, "claim the opposite")
	timeout := cli.AddTimeoutFlag(command, "5000")
	flags.Var(&parsedFlag{kind: "rows", parse: parseRows}, "scrollback", `rows of scrollback to search too, or "all"`)
	addLocatorFlags(flags)
	addClaimFlags(flags)
	command.RunE = func(_ *cobra.Command, args []string) error {
		count := cli.OneArg
		if len(args) == 0 || slices.ContainsFunc(FlagsInPlaceOfText, flags.Changed) {
			count = cli.NoArgs
		}
		return c.RunOnSession(command, args, count, func(id string, args []string) error {
			params, err := expectParams(flags, args)
			if err != nil {
				return err
			}
			var result json.RawMessage
			if err := c.Client.CallOn(c.Ctx, id, "expect", &result, params, timeout.AsTimeout()); err != nil {
				return err
			}
			return c.Print(result, "ok")
		})
	}
	return command
}

func addClaimFlags(flags *pflag.FlagSet) {
	flags.Int("count", 0, "claim that there are this many matches")
	flags.String("contains", "", "claim that the only match contains this text")
	flags.String("contains-regex", "", "claim that the only match contains this `pattern`")
	flags.String("whole-text", "", "claim that the only match has this text and no more")
	flags.StringArray("texts", nil, "claim that the matches have these whole texts; give it once for each `text`")
	flags.String("value", "", "claim that the element at the only match has this value")
	flags.String("value-regex", "", "claim that this element's value contains this `pattern`")
	flags.Bool("focused", false, "claim that this element has the focus")
	flags.Bool("checked", false, "claim that this element is checked")
	flags.Bool("selected", false, "claim that this element is the current option or the open tab")
	flags.Bool("enabled", false, "claim that this element is enabled")
	flags.Var(&parsedFlag{kind: "ROW,COL", parse: parsePosition}, "cursor", "claim where the cursor is, counted from 0")
	flags.String("cursor-shape", "", "claim that the cursor is a block, an underline or a bar")
	flags.Bool("cursor-visible", false, "claim that the cursor is shown")
	flags.String("title", "", "claim that the window has this title")
	flags.String("title-regex", "", "claim that the window's title contains this `pattern`")
	flags.Int("exit-code", 0, "claim that the program ends with this code")
	flags.Bool("running", false, "claim that the program has not ended")
	flags.Bool("restored", false, "claim that the program ends and leaves the terminal as it found it")
}

// expectParams leaves it to the method to refuse two claims, or a claim about the terminal beside a locator.
func expectParams(flags *pflag.FlagSet, args []string) (sdk.Params, error) {
	params := givenParams(flags, slices.Concat(terminalClaimFlags, locatorClaimFlags)...)
	copyFlag(params, "text", flags, "contains")
	copyFlag(params, "regex", flags, "contains-regex")
	addCursorClaims(params, flags)
	locator, err := locatorOf(flags, args)
	if err != nil {
		return nil, err
	}
	switch {
	case len(locator) == 0 && len(params) == 0:
		return nil, fault.New(fault.Validation, "expect needs a text, or a flag that says what to expect").
			Suggest("Run tuiharness expect --help.")
	case len(params) == 0:
		params["shown"] = true
	}
	if len(locator) > 0 {
		params["locator"] = locator
	}
	copyFlag(params, "not", flags, "not")
	copyFlag(params, "scrollback", flags, "scrollback")
	return params, nil
}

// addCursorClaims joins the flags about the cursor into one claim.
func addCursorClaims(params sdk.Params, flags *pflag.FlagSet) {
	cursor := sdk.Params{}
	if position, ok := params["cursor"].(sdk.Params); ok {
		cursor = position
	}
	copyFlag(cursor, "shape", flags, "cursor-shape")
	copyFlag(cursor, "visible", flags, "cursor-visible")
	if len(cursor) > 0 {
		params["cursor"] = cursor
	}
}
