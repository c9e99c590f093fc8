package main

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

// addLabelFlags adds the flags of every command that names a control, and returns what makes parameters of them.
func addLabelFlags(command *cobra.Command) func(label string) sdk.Params {
	const exactHelp = "allow no other letter case, and nothing around the label"
	exact := command.Flags().Bool("exact", false, exactHelp)
	timeout := addTimeoutFlag(command, "5000")
	return func(label string) sdk.Params {
		return sdk.Params{"label": label, "exact": *exact, "timeout_ms": timeout.milliseconds}
	}
}

func (c *cli) chooseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "choose LABEL",
		Short: "Move a menu's selection to an item and confirm it",
		Example: `  tuiharness choose 'Green tea'
  tuiharness choose --exact Save
  tuiharness choose --key Tab main.go`,
	}
	key := command.Flags().String("key", "Enter", "the key that confirms")
	paramsOf := addLabelFlags(command)
	return c.onInput(command, oneArg, "choose", func(args []string) (sdk.Params, error) {
		params := paramsOf(args[0])
		params["key"] = *key
		return params, nil
	})
}

func (c *cli) fillCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "fill LABEL TEXT",
		Short:   "Move to a text field, replace its text and check it",
		Example: "  tuiharness fill Name 'Ada Lovelace'\n  tuiharness fill --secret Password \"$PASSWORD\"",
	}
	secret := addSecretFlag(command)
	show := addShowFlag(command)
	paramsOf := addLabelFlags(command)
	return c.onSession(command, argCount{least: 2, most: 2}, func(id string, args []string) error {
		params := paramsOf(args[0])
		params["text"] = args[1]
		params["secret"] = *secret
		var filled sdk.Filled
		if err := c.client.CallOn(c.ctx, id, "fill", &filled, params); err != nil {
			return err
		}
		if *show {
			return c.showReaction(id, sdk.Settled{Settled: filled.Settled, Reason: filled.Reason})
		}
		line := "ok"
		if filled.Verified != "text" {
			line = "ok (verified: " + filled.Verified + ")"
		}
		return c.print(map[string]any{"ok": true, "verified": filled.Verified}, line)
	})
}

func (c *cli) checkCommand() *cobra.Command {
	return c.toggleCommand("check", "Move to a check box or a radio button, and turn it on")
}

func (c *cli) uncheckCommand() *cobra.Command {
	return c.toggleCommand("uncheck", "Move to a check box, and turn it off")
}

func (c *cli) toggleCommand(method, summary string) *cobra.Command {
	command := &cobra.Command{Use: method + " LABEL", Short: summary, Example: "  tuiharness " + method + " Docker"}
	key := command.Flags().String("key", "", "the key that toggles (default Space)")
	paramsOf := addLabelFlags(command)
	return c.onInput(command, oneArg, method, func(args []string) (sdk.Params, error) {
		params := paramsOf(args[0])
		if *key != "" {
			params["key"] = *key
		}
		return params, nil
	})
}
