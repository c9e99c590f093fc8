package sessioncmd

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

// addLabelFlags adds the flags of every command that names a control, and returns what makes parameters of them.
func addLabelFlags(command *cobra.Command) func(label string) sdk.Params {
	const exactHelp = "allow no other letter case, and nothing around the label"
	exact := command.Flags().Bool("exact", false, exactHelp)
	timeout := cli.AddTimeoutFlag(command, "5000")
	return func(label string) sdk.Params {
		return sdk.Params{"label": label, "exact": *exact, "timeout_ms": timeout.Milliseconds}
	}
}

// Choose returns the command that chooses an item of a menu or a list.
func Choose(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "choose LABEL",
		Short: "Move a menu's selection to an item and confirm it",
		Example: `  tuiharness choose 'Green tea'
  tuiharness choose --exact Save
  tuiharness choose --key Tab main.go`,
	}
	key := command.Flags().String("key", "Enter", "the key that confirms")
	paramsOf := addLabelFlags(command)
	return onInput(c, command, cli.OneArg, "choose", func(args []string) (sdk.Params, error) {
		params := paramsOf(args[0])
		params["key"] = *key
		return params, nil
	})
}

// Fill returns the command that fills in a field.
func Fill(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "fill LABEL TEXT",
		Short:   "Move to a text field, replace its text and check it",
		Example: "  tuiharness fill Name 'Ada Lovelace'\n  tuiharness fill --secret Password \"$PASSWORD\"",
	}
	secret := addSecretFlag(command)
	show := addShowFlag(command)
	paramsOf := addLabelFlags(command)
	return c.OnSession(command, cli.ArgCount{Least: 2, Most: 2}, func(id string, args []string) error {
		params := paramsOf(args[0])
		params["text"] = args[1]
		params["secret"] = *secret
		var filled sdk.Filled
		if err := c.Client.CallOn(c.Ctx, id, "fill", &filled, params); err != nil {
			return err
		}
		if *show {
			return showReaction(c, id, sdk.Settled{Settled: filled.Settled, Reason: filled.Reason})
		}
		line := "ok"
		if filled.Verified != "text" {
			line = "ok (verified: " + filled.Verified + ")"
		}
		return c.Print(map[string]any{"ok": true, "verified": filled.Verified}, line)
	})
}

// Check returns the command that turns on a check box or a radio button.
func Check(c *cli.Run) *cobra.Command {
	return toggleCommand(c, "check", "Move to a check box or a radio button, and turn it on")
}

// Uncheck returns the command that turns off a check box.
func Uncheck(c *cli.Run) *cobra.Command {
	return toggleCommand(c, "uncheck", "Move to a check box, and turn it off")
}

func toggleCommand(c *cli.Run, method, summary string) *cobra.Command {
	command := &cobra.Command{Use: method + " LABEL", Short: summary, Example: "  tuiharness " + method + " Docker"}
	key := command.Flags().String("key", "", "the key that toggles (default Space)")
	paramsOf := addLabelFlags(command)
	return onInput(c, command, cli.OneArg, method, func(args []string) (sdk.Params, error) {
		params := paramsOf(args[0])
		if *key != "" {
			params["key"] = *key
		}
		return params, nil
	})
}
