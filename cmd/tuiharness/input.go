package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/decode"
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
	return c.onInput(command, oneArg, "send", func(args []string) (sdk.Params, error) {
		if *secret || delay.milliseconds != nil {
			return sdk.Params{"text": args[0], "secret": *secret, "delay_ms": delay.milliseconds}, nil
		}
		// An argument need not be UTF-8, so it goes as bytes.
		return sdk.Params{"base64": []byte(args[0])}, nil
	})
}

func (c *cli) submitCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "submit TEXT",
		Short:   "Enter text and Enter, as one finished command or prompt",
		Example: "  tuiharness submit 'Buy milk' --show\n  tuiharness submit --secret -- \"$password\"",
	}
	secret := command.Flags().Bool("secret", false, "keep the text out of errors, recordings and stored screens")
	pause := new(durationFlag)
	command.Flags().Var(pause, "pause", "the pause before Enter, where the program needs one (default 150)")
	timeout := addTimeoutFlag(command, "5000")
	return c.onInput(command, oneArg, "send", func(args []string) (sdk.Params, error) {
		return sdk.Params{
			"submit":     args[0],
			"secret":     *secret,
			"pause_ms":   pause.milliseconds,
			"timeout_ms": timeout.milliseconds,
		}, nil
	})
}

func (c *cli) inputCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "input BYTES",
		Short:   "Send raw bytes",
		Example: `  tuiharness input "$(printf '\033[A')"`,
	}
	return c.onInput(command, oneArg, "send", func(args []string) (sdk.Params, error) {
		return sdk.Params{"base64": []byte(args[0])}, nil
	})
}

const maxRepeat = 10_000

func (c *cli) pressCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "press KEY...",
		Short:   "Press keys, one after the other",
		Example: "  tuiharness press Ctrl+C\n  tuiharness press --repeat 3 Down",
	}
	repeat := command.Flags().IntP("repeat", "n", 1, "how many times")
	return c.onInput(command, argCount{least: 1, most: math.MaxInt}, "send", func(keys []string) (sdk.Params, error) {
		if err := decode.InRange("the repeat count", *repeat, 1, maxRepeat); err != nil {
			return nil, err
		}
		return sdk.Params{"keys": slices.Repeat(keys, *repeat)}, nil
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
	return c.onInput(command, argCount{least: 2, most: 3}, "send", func(args []string) (sdk.Params, error) {
		row, col, err := parseRowAndCol(args)
		mouse := sdk.Params{"row": row, "col": col}
		button := argument(args, 2)
		if direction, isWheel := wheelDirections[button]; isWheel {
			mouse["action"] = "wheel"
			mouse["direction"] = direction
		} else {
			mouse["button"] = cmp.Or(buttonNames[button], button)
		}
		return sdk.Params{"mouse": mouse}, err
	})
}

func (c *cli) mouseMoveCommand() *cobra.Command {
	command := &cobra.Command{Use: "mouse-move ROW COL", Short: "Move the pointer to a cell"}
	return c.onInput(command, argCount{least: 2, most: 2}, "send", func(args []string) (sdk.Params, error) {
		row, col, err := parseRowAndCol(args)
		return sdk.Params{"mouse": sdk.Params{"action": "move", "row": row, "col": col}}, err
	})
}

func (c *cli) resizeCommand() *cobra.Command {
	command := &cobra.Command{Use: "resize ROWS COLS", Short: "Change the size of the terminal"}
	return c.onInput(command, argCount{least: 2, most: 2}, "resize", func(args []string) (sdk.Params, error) {
		rows, cols, err := parseRowAndCol(args)
		return sdk.Params{"rows": rows, "cols": cols}, err
	})
}

// parseRowAndCol reads the first two arguments.
func parseRowAndCol(args []string) (row, col int, err error) {
	row, rowErr := parseInteger(args[0])
	col, colErr := parseInteger(args[1])
	return row, col, cmp.Or(rowErr, colErr)
}
