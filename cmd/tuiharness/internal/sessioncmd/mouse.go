package sessioncmd

import (
	"cmp"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

func addMouseFlags(flags *pflag.FlagSet) {
	flags.Int("count", 1, "the number of clicks or notches")
	addModifiersFlag(flags)
}

func addModifiersFlag(flags *pflag.FlagSet) *[]string {
	return flags.StringSlice("modifiers", nil, "the `keys` that are held down, out of Ctrl, Alt and Shift")
}

func addButtonFlag(flags *pflag.FlagSet) *string {
	return flags.String("button", "left", "left, middle or right")
}

// mouseOf returns the fields of a mouse action that the flags give.
func mouseOf(flags *pflag.FlagSet) sdk.Params {
	count, _ := flags.GetInt("count")
	modifiers, _ := flags.GetStringSlice("modifiers")
	return sdk.Params{"count": count, "modifiers": modifiers}
}

func mouseAt(flags *pflag.FlagSet, row, col int) sdk.Params {
	mouse := mouseOf(flags)
	mouse["row"] = row
	mouse["col"] = col
	return mouse
}

// Click returns the command that clicks on what a locator finds.
func Click(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "click [TEXT]",
		Short:   "Wait for the only match of a text or a locator, and click it",
		Example: "  tuiharness click Save\n  tuiharness click --role button OK",
	}
	flags := command.Flags()
	flags.SortFlags = false
	button := addButtonFlag(flags)
	addMouseFlags(flags)
	timeout := cli.AddTimeoutFlag(command, "5000")
	addLocatorFlags(flags)
	return onInput(c, command, cli.OptionalArg, "send", func(args []string) (sdk.Params, error) {
		locator, err := locatorOf(flags, args)
		mouse := mouseOf(flags)
		mouse["button"] = *button
		return sdk.Params{"mouse": mouse, "locator": locator, "timeout_ms": timeout.Milliseconds}, err
	})
}

// buttonNames has the numbers by which awn names the buttons.
var buttonNames = map[string]string{"0": "left", "1": "middle", "2": "right"}

// wheelDirections has the numbers by which awn turns the wheel.
var wheelDirections = map[string]string{"64": "up", "65": "down"}

// MouseClick returns the command that clicks on a cell.
func MouseClick(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "mouse-click ROW COL [BUTTON]",
		Short:   "Click a cell, counted from 0",
		Example: "  tuiharness mouse-click 3 10 right",
	}
	addMouseFlags(command.Flags())
	return onInput(c, command, cli.ArgCount{Least: 2, Most: 3}, "send", func(args []string) (sdk.Params, error) {
		row, col, err := parseRowAndCol(args)
		mouse := mouseAt(command.Flags(), row, col)
		button := cli.Argument(args, 2)
		if direction, isWheel := wheelDirections[button]; isWheel {
			mouse["action"] = "wheel"
			mouse["direction"] = direction
		} else {
			mouse["button"] = cmp.Or(buttonNames[button], button)
		}
		return sdk.Params{"mouse": mouse}, err
	})
}

// MouseMove returns the command that moves the mouse.
func MouseMove(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "mouse-move ROW COL", Short: "Move the pointer to a cell"}
	return onInput(c, command, cli.ArgCount{Least: 2, Most: 2}, "send", func(args []string) (sdk.Params, error) {
		row, col, err := parseRowAndCol(args)
		return sdk.Params{"mouse": sdk.Params{"action": "move", "row": row, "col": col}}, err
	})
}

// MouseDrag returns the command that drags the mouse.
func MouseDrag(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "mouse-drag ROW COL TO_ROW TO_COL", Short: "Drag from one cell to another"}
	button := addButtonFlag(command.Flags())
	modifiers := addModifiersFlag(command.Flags())
	return onInput(c, command, cli.ArgCount{Least: 4, Most: 4}, "send", func(args []string) (sdk.Params, error) {
		row, col, fromErr := parseRowAndCol(args)
		toRow, toCol, toErr := parseRowAndCol(args[2:])
		mouse := sdk.Params{"action": "drag", "row": row, "col": col, "to_row": toRow, "to_col": toCol}
		mouse["button"] = *button
		mouse["modifiers"] = *modifiers
		return sdk.Params{"mouse": mouse}, cmp.Or(fromErr, toErr)
	})
}

// MouseWheel returns the command that turns the mouse wheel.
func MouseWheel(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "mouse-wheel ROW COL DIRECTION",
		Short:   "Turn the wheel up, down, left or right over a cell",
		Example: "  tuiharness mouse-wheel --count 3 10 40 down",
	}
	addMouseFlags(command.Flags())
	return onInput(c, command, cli.ArgCount{Least: 3, Most: 3}, "send", func(args []string) (sdk.Params, error) {
		row, col, err := parseRowAndCol(args)
		mouse := mouseAt(command.Flags(), row, col)
		mouse["action"] = "wheel"
		mouse["direction"] = args[2]
		return sdk.Params{"mouse": mouse}, err
	})
}
