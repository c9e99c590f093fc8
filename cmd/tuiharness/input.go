package main

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func (c *cli) typeText() *cobra.Command {
	command := &cobra.Command{Use: "type TEXT", Short: "Type text exactly as it is", Example: "  tuiharness type 'hello world'\n  tuiharness type -- --help"}
	secret := command.Flags().Bool("secret", false, "keep the text out of errors, recordings and stored screens")
	return c.onSession(command, 1, 1, func(id string, args []string) error {
		if *secret {
			return c.done(c.client.Type(c.ctx, id, args[0], sdk.Option{"secret": true}))
		}
		return c.done(c.client.Input(c.ctx, id, args[0]))
	})
}

func (c *cli) input() *cobra.Command {
	command := &cobra.Command{Use: "input BYTES", Short: "Send raw bytes", Example: `  tuiharness input "$(printf '\033[A')"`}
	return c.onSession(command, 1, 1, func(id string, args []string) error { return c.done(c.client.Input(c.ctx, id, args[0])) })
}

func (c *cli) press() *cobra.Command {
	command := &cobra.Command{Use: "press KEY...", Short: "Press keys, one after the other", Example: "  tuiharness press Ctrl+C\n  tuiharness press --repeat 3 Down"}
	repeat := command.Flags().IntP("repeat", "n", 1, "how many times")
	return c.onSession(command, 1, math.MaxInt, func(id string, keys []string) error {
		return c.done(c.client.PressRepeat(c.ctx, id, *repeat, keys...))
	})
}

func (c *cli) choose() *cobra.Command {
	command := &cobra.Command{Use: "choose LABEL", Short: "Move a menu's selection to an item and confirm it", Example: "  tuiharness choose 'Green tea'\n  tuiharness choose --key Space Docker"}
	key, timeout := command.Flags().String("key", "Enter", "the key that confirms"), timeoutFlag(command, "5000")
	return c.onSession(command, 1, 1, func(id string, args []string) error {
		return c.done(c.client.Choose(c.ctx, id, args[0], sdk.Option{"key": *key}, timeout.option()))
	})
}

// buttonNames has the numbers by which awn names the buttons.
var buttonNames = map[string]string{"0": "left", "1": "middle", "2": "right"}

// withNumbers runs a command whose first two arguments are numbers.
func (c *cli) withNumbers(command *cobra.Command, most int, run func(id string, first, second int, rest []string) error) *cobra.Command {
	return c.onSession(command, 2, most, func(id string, args []string) error {
		numbers, err := integers(args[:2])
		if err != nil {
			return err
		}
		return c.done(run(id, numbers[0], numbers[1], args[2:]))
	})
}

func (c *cli) mouseClick() *cobra.Command {
	command := &cobra.Command{Use: "mouse-click ROW COL [BUTTON]", Short: "Click a cell, counted from 0", Example: "  tuiharness mouse-click 3 10 right"}
	return c.withNumbers(command, 3, func(id string, row, col int, rest []string) error {
		button := cmp.Or(rest...)
		return c.client.MouseClick(c.ctx, id, row, col, cmp.Or(buttonNames[button], button))
	})
}

func (c *cli) mouseMove() *cobra.Command {
	return c.withNumbers(&cobra.Command{Use: "mouse-move ROW COL", Short: "Move the pointer to a cell"}, 2, func(id string, row, col int, _ []string) error {
		return c.client.MouseMove(c.ctx, id, row, col)
	})
}

func (c *cli) resize() *cobra.Command {
	return c.withNumbers(&cobra.Command{Use: "resize ROWS COLS", Short: "Change the size of the terminal"}, 2, func(id string, rows, cols int, _ []string) error {
		return c.client.Resize(c.ctx, id, rows, cols)
	})
}
