package sessioncmd

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// formatFlags are the flags of screenshot that choose a format of the method look.
var formatFlags = map[string]string{
	"full":       "JSON with the elements too",
	"structured": "JSON with the elements instead of the lines",
	"diff":       "JSON with the rows that changed since the last --diff",
}

// Screenshot returns the command that prints or saves the screen.
func Screenshot(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "screenshot [FILE]",
		Aliases: []string{"show"},
		Short:   "Print the screen, or save it as .png, .svg, .ansi or .txt",
		Example: "  tuiharness show\n  tuiharness show --diff\n  tuiharness screenshot vim.png",
	}
	flags := command.Flags()
	for format, help := range formatFlags {
		flags.Bool(format, false, help)
	}
	command.MarkFlagsMutuallyExclusive("full", "structured", "diff")
	scrollback := flags.Int("scrollback", 0, "JSON with this many rows of scrollback")
	drawing := AddDrawingFlags(flags)
	addRegionFlag(flags)
	return c.OnSession(command, cli.OptionalArg, func(id string, args []string) error {
		// Each of these options makes the output JSON.
		var options []sdk.Option
		for format := range formatFlags {
			if flags.Changed(format) {
				options = append(options, sdk.Option{"format": format})
			}
		}
		if flags.Changed("scrollback") {
			options = append(options, sdk.WithScrollback(*scrollback))
		}
		switch {
		case len(args) == 0 && slices.ContainsFunc([]string{"region", "scale", "theme", "window"}, flags.Changed):
			return fault.New(fault.Validation, "--region, --scale, --theme and --window need a file to write")
		case len(args) == 0:
			return printScreenshot(c, id, options)
		case len(options) > 0:
			return fault.New(fault.Validation, "a file cannot go with a flag that prints JSON")
		default:
			params := drawing()
			copyFlag(params, "region", flags, "region")
			return c.Done(saveScreenshot(c, id, args[0], params))
		}
	})
}

func printScreenshot(c *cli.Run, id string, options []sdk.Option) error {
	screen, err := c.Client.Screenshot(c.Ctx, id, options...)
	if err != nil {
		return err
	}
	if len(options) > 0 {
		return cli.PrintJSON(screen)
	}
	return c.Print(screen, strings.Join(screen.Lines, "\n"))
}

// saveScreenshot writes the file in this process, since the daemon may be on another machine.
func saveScreenshot(c *cli.Run, id, path string, params sdk.Params) error {
	if filepath.Ext(path) == "" {
		return fault.New(fault.Validation, "%s does not end in .png, .svg, .ansi or .txt", fault.Quote(path)).
			Suggest("If that is the name of a session, put -s before it.")
	}
	format, err := api.FormatOf(path)
	if err != nil {
		return err
	}
	var picture api.Picture
	params["format"] = format
	if err := c.Client.CallOn(c.Ctx, id, "screenshot", &picture, params); err != nil {
		return err
	}
	NoteMissingCharacters(picture.Missing)
	return picture.Save(path)
}
