package sessioncmd

import (
	"cmp"
	"math"
	"slices"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/decode"
)

func addSecretFlag(command *cobra.Command) *bool {
	return command.Flags().Bool("secret", false, "keep the text out of errors, recordings and stored screens")
}

// Type returns the command that types a text.
func Type(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "type TEXT",
		Short:   "Type text exactly as it is",
		Example: "  tuiharness type 'hello world'\n  tuiharness type -- --help",
	}
	secret := addSecretFlag(command)
	delay := new(cli.DurationFlag)
	command.Flags().Var(delay, "delay", "the pause between keys: milliseconds, or a time such as 0.1s")
	return onInput(c, command, cli.OneArg, "send", func(args []string) (sdk.Params, error) {
		if *secret || delay.Milliseconds != nil {
			return sdk.Params{"text": args[0], "secret": *secret, "delay_ms": delay.Milliseconds}, nil
		}
		// An argument need not be UTF-8, so it goes as bytes.
		return sdk.Params{"base64": []byte(args[0])}, nil
	})
}

// Submit returns the command that types a text and presses Enter.
func Submit(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "submit TEXT",
		Short:   "Enter text and Enter, as one finished command or prompt",
		Example: "  tuiharness submit 'Buy milk' --show\n  tuiharness submit --secret -- \"$password\"",
	}
	secret := addSecretFlag(command)
	pause := new(cli.DurationFlag)
	command.Flags().Var(pause, "pause", "the pause before Enter, where the program needs one (default 150)")
	timeout := cli.AddTimeoutFlag(command, "5000")
	return onInput(c, command, cli.OneArg, "send", func(args []string) (sdk.Params, error) {
		return sdk.Params{
			"submit":     args[0],
			"secret":     *secret,
			"pause_ms":   pause.Milliseconds,
			"timeout_ms": timeout.Milliseconds,
		}, nil
	})
}

// Paste returns the command that pastes a text.
func Paste(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "paste TEXT",
		Short:   "Paste text, in brackets if the program has asked for them",
		Example: `  tuiharness paste -- "$(cat main.py)"`,
	}
	secret := addSecretFlag(command)
	return onInput(c, command, cli.OneArg, "send", func(args []string) (sdk.Params, error) {
		return sdk.Params{"paste": args[0], "secret": *secret}, nil
	})
}

// Input returns the command that sends raw input.
func Input(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "input BYTES",
		Short:   "Send raw bytes",
		Example: `  tuiharness input "$(printf '\033[A')"`,
	}
	return onInput(c, command, cli.OneArg, "send", func(args []string) (sdk.Params, error) {
		return sdk.Params{"base64": []byte(args[0])}, nil
	})
}

const maxRepeat = 10_000

// Press returns the command that presses keys.
func Press(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "press KEY...",
		Short:   "Press keys, one after the other",
		Example: "  tuiharness press Ctrl+C\n  tuiharness press --repeat 3 Down",
	}
	repeat := command.Flags().IntP("repeat", "n", 1, "how many times")
	oneOrMore := cli.ArgCount{Least: 1, Most: math.MaxInt}
	return onInput(c, command, oneOrMore, "send", func(keys []string) (sdk.Params, error) {
		if err := decode.InRange("the repeat count", *repeat, 1, maxRepeat); err != nil {
			return nil, err
		}
		return sdk.Params{"keys": slices.Repeat(keys, *repeat)}, nil
	})
}

// Resize returns the command that changes the terminal's size.
func Resize(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "resize ROWS COLS", Short: "Change the size of the terminal"}
	return onInput(c, command, cli.ArgCount{Least: 2, Most: 2}, "resize", func(args []string) (sdk.Params, error) {
		rows, cols, err := parseRowAndCol(args)
		return sdk.Params{"rows": rows, "cols": cols}, err
	})
}

// parseRowAndCol reads the first two arguments.
func parseRowAndCol(args []string) (row, col int, err error) {
	row, rowErr := cli.ParseInteger(args[0])
	col, colErr := cli.ParseInteger(args[1])
	return row, col, cmp.Or(rowErr, colErr)
}
