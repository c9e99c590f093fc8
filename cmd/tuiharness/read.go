package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

func (c *cli) screenshot() *cobra.Command {
	command := &cobra.Command{
		Use: "screenshot [FILE]", Aliases: []string{"show"}, Short: "Print the screen, or save it as .png, .svg, .ansi or .txt",
		Example: "  tuiharness show\n  tuiharness show --diff\n  tuiharness screenshot vim.png",
	}
	flags := command.Flags()
	formats := []string{"full", "structured", "diff"}
	for index, help := range []string{"JSON with the elements too", "JSON with the elements instead of the lines", "JSON with the rows that changed since the last --diff"} {
		flags.Bool(formats[index], false, help)
	}
	command.MarkFlagsMutuallyExclusive(formats...)
	scrollback := flags.Int("scrollback", 0, "JSON with this many rows of history")
	font := flags.String("font", "", "a font file for a .png")
	return c.onSession(command, 0, 1, func(id string, args []string) error {
		options := sdk.WithScrollback(*scrollback)
		for _, format := range formats {
			if flags.Changed(format) {
				options["format"] = format
			}
		}
		asJSON := len(options) > 1 || flags.Changed("scrollback")
		if len(args) > 0 && !asJSON {
			return c.done(c.saveScreenshot(id, args[0], *font))
		} else if len(args) > 0 {
			return fault.New(fault.Validation, "a file cannot go with a flag that prints JSON")
		}
		screen, err := c.client.Screenshot(c.ctx, id, options)
		if err != nil {
			return err
		}
		c.json = c.json || asJSON
		return c.print(screen, strings.Join(screen.Lines, "\n"))
	})
}

// saveScreenshot writes the file here, since the daemon may be on another machine.
func (c *cli) saveScreenshot(id, path, font string) error {
	format, err := api.FormatOf(path)
	if filepath.Ext(path) == "" {
		return fault.New(fault.Validation, "%s does not end in .png, .svg, .ansi or .txt", fault.Quote(path)).Suggest("Name a session with -s.")
	}
	if font != "" && err == nil {
		font, err = filepath.Abs(font)
	}
	var picture api.Picture
	if err == nil {
		err = c.client.CallOn(c.ctx, id, "screenshot", &picture, sdk.Params{"format": format, "font": font})
	}
	if err != nil {
		return err
	}
	if len(picture.Missing) > 0 {
		fmt.Fprintf(os.Stderr, "note: no font has %s; name one with --font\n", fault.Quote(strings.Join(picture.Missing, "")))
	}
	return picture.Save(path)
}

func (c *cli) detect() *cobra.Command {
	command := &cobra.Command{Use: "detect [SESSION]", Aliases: []string{"inspect"}, Short: "List the menus, buttons and fields on the screen"}
	verbose := command.Flags().BoolP("verbose", "v", false, "with each one's ref and bounds")
	command.Flags().Bool("structured", false, "has no effect")
	_ = command.Flags().MarkHidden("structured") // it was added just above
	return c.onSession(command, 0, 0, func(id string, _ []string) error {
		var detected api.DetectResult
		if err := c.client.CallOn(c.ctx, id, "detect", &detected); err != nil {
			return err
		}
		var lines []string
		for _, e := range detected.Elements {
			line := fmt.Sprintf("%s%s %q", strings.Repeat("  ", 1+strings.Count(e.Ref, "/")), e.Role, e.Label)
			if *verbose {
				line = fmt.Sprintf("@%s [%s] %q @%d,%d %dx%d", e.Ref, e.Role, e.Label, e.Bounds.Row, e.Bounds.Col, e.Bounds.Width, e.Bounds.Height)
			}
			lines = append(lines, line+e.States())
		}
		return c.print(detected, cmp.Or(strings.Join(lines, "\n"), "(no elements detected)"))
	})
}
