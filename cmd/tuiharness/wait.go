package main

import (
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

// duration is a flag that takes milliseconds, or a number with a unit such as 10s.
type duration struct{ value *time.Duration }

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "ms"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("give milliseconds, or a time such as 10s")
	}
	d.value = &parsed
	return nil
}

func (d *duration) String() string { return "" }
func (d *duration) Type() string   { return "ms" }

func (d *duration) milliseconds() *float64 {
	if d.value == nil {
		return nil
	}
	return new(d.value.Seconds() * 1000)
}

func (d *duration) option() sdk.Option { return sdk.Option{"timeout_ms": d.milliseconds()} }

func timeoutFlag(command *cobra.Command, fallback string) *duration {
	timeout := new(duration)
	command.Flags().Var(timeout, "timeout", "milliseconds, or a time such as 10s (default "+fallback+")")
	return timeout
}

func (c *cli) wait() *cobra.Command {
	command := &cobra.Command{
		Use: "wait [TEXT]", Short: "Wait until the screen or the program is in some state",
		Example: "  tuiharness wait Saved\n  tuiharness wait --gone Loading --timeout 30s\n  tuiharness wait --exit",
	}
	flags, timeout := command.Flags(), timeoutFlag(command, "5000")
	conditions := map[string]any{
		"text":   flags.String("text", "", "until this is shown"),
		"gone":   flags.String("gone", "", "until this is not shown"),
		"regex":  flags.String("regex", "", "until this pattern is shown"),
		"stable": flags.Bool("stable", false, "until the screen stops changing"),
		"exit":   flags.Bool("exit", false, "until the program has ended"),
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		condition, texts := timeout.option(), 1
		for name, value := range conditions {
			if flags.Changed(name) {
				condition[name], texts = value, 0
			}
		}
		return c.runOnSession(command, args, texts, texts, func(id string, args []string) error {
			if texts > 0 {
				condition["text"] = args[0]
			}
			var waited json.RawMessage
			if err := c.client.CallOn(c.ctx, id, "wait", &waited, condition); err != nil {
				return err
			}
			return c.print(waited, "ok")
		})
	}
	return command
}

func (c *cli) exec() *cobra.Command {
	command := &cobra.Command{
		Use: "exec LINE", Short: "Run a line in a shell or REPL, and print its output and the screen as JSON",
		Example: "  tuiharness exec 'ls -l' | jq -r .output\n  tuiharness exec --wait-text Listening 'npm start'",
	}
	text, timeout := command.Flags().String("wait-text", "", "return when this is in the output"), timeoutFlag(command, "5000")
	return c.onSession(command, 1, 1, func(id string, args []string) error {
		options := []sdk.Option{timeout.option()}
		if *text != "" {
			options = append(options, sdk.WaitText(*text))
		}
		executed, err := c.client.Exec(c.ctx, id, args[0], options...)
		if err != nil {
			return err
		}
		return printJSON(executed)
	})
}
