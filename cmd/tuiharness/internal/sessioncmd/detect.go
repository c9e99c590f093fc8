package sessioncmd

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/element"
)

// Detect returns the command that lists the elements on the screen.
func Detect(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "detect [SESSION]",
		Aliases: []string{"inspect"},
		Short:   "List the menus, buttons and fields on the screen",
	}
	flags := command.Flags()
	verbose := flags.BoolP("verbose", "v", false, "with each one's ref and bounds")
	// Scripts that were written for awn give this flag.
	flags.Bool("structured", false, "has no effect")
	flags.Lookup("structured").Hidden = true
	return c.OnSession(command, cli.NoArgs, func(id string, _ []string) error {
		var detected api.DetectResult
		if err := c.Client.CallOn(c.Ctx, id, "detect", &detected); err != nil {
			return err
		}
		var lines []string
		for _, found := range detected.Elements {
			lines = append(lines, describeElement(found, *verbose))
		}
		return c.Print(detected, cmp.Or(strings.Join(lines, "\n"), "(no elements detected)"))
	})
}

func describeElement(e element.Element, verbose bool) string {
	if verbose {
		bounds := fmt.Sprintf("@%d,%d %dx%d", e.Bounds.Row, e.Bounds.Col, e.Bounds.Width, e.Bounds.Height)
		return fmt.Sprintf("@%s [%s] %q %s%s", e.Ref, e.Role, e.Label, bounds, e.States())
	}
	depth := 1 + strings.Count(e.Ref, "/")
	return fmt.Sprintf("%s%s %q%s", strings.Repeat("  ", depth), e.Role, e.Label, e.States())
}
