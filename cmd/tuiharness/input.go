package main

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func (c *cli) typeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "type TEXT",
		Short:   "Type text exactly as it is",
		Example: "  tuiharness type 'hello world'\n  tuiharness type -- --help",
	}
	secret := command.Flags().Bool("secret", false, "keep the text out of errors, recordings and stored screens")
	delay := new(durationFlag)
	command.Flags().Var(delay, "delay", "the pause between keys: milliseconds, or a time such as 0.1s")
	return c.onSession(command, oneArg, func(id string, args []string) error {
		if *secret || delay.milliseconds != nil {
			options := sdk.Option{"secret": *secret, "delay_ms": delay.milliseconds}
			return c.done(c.client.Type(c.ctx, id, args[0], options))
		}
		// An argument need not be UTF-8, so it goes as bytes.
		return c.done(c.client.Input(c.ctx, id, args[0]))
	})
}

func (c *cli) inputCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "input BYTES",
		Short:   "Send raw bytes",
		Example: `  tuiharness input "$(printf '\033[A')"`,
	}
	return c.onSession(command, oneArg, func(id string, args []string) error {
		return c.done(c.client.Input(c.ctx, id, args[0]))
	})
}

func (c *cli) pressCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "press KEY...",
		Short:   "Press keys, one after the other",
		Example: "  tuiharness press Ctrl+C\n  tuiharness press --repeat 3 Down",
	}
	repeat := command.Flags().IntP("repeat", "n", 1, "how many times")
	return c.onSession(command, argCount{least: 1, most: math.MaxInt}, func(id string, keys []string) error {
		return c.done(c.client.PressRepeat(c.ctx, id, *repeat, keys...))
	})
}

func (c *cli) chooseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "choose LABEL",
		Short:   "Move a menu's selection to an item and confirm it",
		Example: "  tuiharness choose 'Green tea'\n  tuiharness choose --key Space Docker",
	}
	key := command.Flags().String("key", "Enter", "the key that confirms")
	timeout := addTimeoutFlag(command, "5000")
	return c.onSession(command, oneArg, func(id string, args []string) error {
		return c.done(c.client.Choose(c.ctx, id, args[0], sdk.Option{"key": *key}, timeout.asTimeout()))
	})
}

// buttonNames has the numbers by which awn names the buttons.
var buttonNames = map[string]string{"0": "left", "1": "middle", "2": "right"}

// wheelDirections has the numbers by which awn turns the wheel.
var wheelDirections = map[string]string{"64": "up", "65": "down"}

func (c *cli) mouseClickCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "mouse-click ROW COL [BUTTON]",
		Short:   "Click a cell, counted from 0",
		Example: "  tuiharness mouse-click 3 10 right",
	}
	return c.onSession(command, argCount{least: 2, most: 3}, func(id string, args []string) error {
		row, col, err := parseRowAndCol(args)
		if err != nil {
			return err
		}
		button := argument(args, 2)
		if direction, isWheel := wheelDirections[button]; isWheel {
			wheel := sdk.Params{"action": "wheel", "direction": direction, "row": row, "col": col}
			return c.done(c.client.CallOn(c.ctx, id, "send", nil, sdk.Params{"mouse": wheel}))
		}
		return c.done(c.client.MouseClick(c.ctx, id, row, col, cmp.Or(buttonNames[button], button)))
	})
}

func (c *cli) mouseMoveCommand() *cobra.Command {
	command := &cobra.Command{Use: "mouse-move ROW COL", Short: "Move the pointer to a cell"}
	return c.onSession(command, argCount{least: 2, most: 2}, func(id string, args []string) error {
		row, col, err := parseRowAndCol(args)
		if err != nil {
			return err
		}
		return c.done(c.client.MouseMove(c.ctx, id, row, col))
	})
}

func (c *cli) resizeCommand() *cobra.Command {
	command := &cobra.Command{Use: "resize ROWS COLS", Short: "Change the size of the terminal"}
	return c.onSession(command, argCount{least: 2, most: 2}, func(id string, args []string) error {
		rows, cols, err := parseRowAndCol(args)
		if err != nil {
			return err
		}
		return c.done(c.client.Resize(c.ctx, id, rows, cols))
	})
}

// parseRowAndCol reads the first two arguments.
func parseRowAndCol(args []string) (row, col int, err error) {
	row, rowErr := parseInteger(args[0])
	col, colErr := parseInteger(args[1])
	return row, col, cmp.Or(rowErr, colErr)
}
