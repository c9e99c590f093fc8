package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/decode"
)

func addSecretFlag(command *cobra.Command) *bool {
	return command.Flags().Bool("secret", false, "keep the text out of errors, recordings and stored screens")
}

func (c *cli) typeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "type TEXT",
		Short:   "Type text exactly as it is",
		Example: "  tuiharness type 'hello world'\n  tuiharness type -- --help",
	}
	secret := addSecretFlag(command)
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
	secret := addSecretFlag(command)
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

func (c *cli) pasteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "paste TEXT",
		Short:   "Paste text, in brackets if the program has asked for them",
		Example: `  tuiharness paste -- "$(cat main.py)"`,
	}
	secret := addSecretFlag(command)
	return c.onInput(command, oneArg, "send", func(args []string) (sdk.Params, error) {
		return sdk.Params{"paste": args[0], "secret": *secret}, nil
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
