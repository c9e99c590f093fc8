package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// formatFlags are the flags of screenshot that choose a format of the method look.
var formatFlags = map[string]string{
	"full":       "JSON with the elements too",
	"structured": "JSON with the elements instead of the lines",
	"diff":       "JSON with the rows that changed since the last --diff",
}

// addDrawingFlags returns the function that gives the flags' values as parameters.
func addDrawingFlags(flags *pflag.FlagSet) func() sdk.Params {
	flags.String("theme", "", "the colours to draw in: dark or light")
	flags.Int("scale", 1, "enlarge a picture of pixels, up to 4 times")
	font := flags.String("font", "", "a font file for a picture of pixels")
	bundledFonts := flags.Bool("bundled-fonts", false, "use no installed font, for the same pixels everywhere")
	title := flags.String("window", "", "put an .svg in a window with this title")
	return func() sdk.Params {
		params := givenParams(flags, "theme", "scale")
		params["font"] = local.Absolute(*font)
		params["bundled_fonts"] = *bundledFonts
		if flags.Changed("window") {
			params["window"] = sdk.Params{"title_bar": true, "title": *title}
		}
		return params
	}
}

func (c *cli) screenshotCommand() *cobra.Command {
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
	scrollback := flags.Int("scrollback", 0, "JSON with this many rows of history")
	drawing := addDrawingFlags(flags)
	addRegionFlag(flags)
	return c.onSession(command, optionalArg, func(id string, args []string) error {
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
			return c.printScreenshot(id, options)
		case len(options) > 0:
			return fault.New(fault.Validation, "a file cannot go with a flag that prints JSON")
		default:
			params := drawing()
			copyFlag(params, "region", flags, "region")
			return c.done(c.saveScreenshot(id, args[0], params))
		}
	})
}

func (c *cli) printScreenshot(id string, options []sdk.Option) error {
	screen, err := c.client.Screenshot(c.ctx, id, options...)
	if err != nil {
		return err
	}
	if len(options) > 0 {
		return printJSON(screen)
	}
	return c.print(screen, strings.Join(screen.Lines, "\n"))
}

// saveScreenshot writes the file in this process, since the daemon may be on another machine.
func (c *cli) saveScreenshot(id, path string, params sdk.Params) error {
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
	if err := c.client.CallOn(c.ctx, id, "screenshot", &picture, params); err != nil {
		return err
	}
	noteMissingCharacters(picture.Missing)
	return picture.Save(path)
}

func noteMissingCharacters(missing []string) {
	if len(missing) > 0 {
		note("no font has %s; name one with --font", fault.Quote(strings.Join(missing, "")))
	}
}
