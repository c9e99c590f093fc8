// Command tuiharness drives terminal programs from a shell, through a daemon that it starts when needed.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// exitCodes is by the error's category. Any other gives 1.
var exitCodes = map[string]int{"validation": 2, "input": 2, "timeout": 3, "session": 4, "daemon": 5, "transport": 5, "auth": 5, "cancelled": 130}

// cli is one run of the command.
type cli struct {
	ctx     context.Context
	json    bool
	session string
	client  *sdk.Client
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	c := &cli{ctx: ctx}
	err := c.root().Execute()
	stop()
	if err != nil {
		os.Exit(c.report(err))
	}
}

func (c *cli) root() *cobra.Command {
	root := &cobra.Command{
		Use:     "tuiharness",
		Short:   "Run terminal programs behind a headless terminal, then type, read and wait",
		Version: api.Version,
		Long: `Run terminal programs behind a headless terminal, then type, read and wait.

Input returns when the program has reacted, so scripts need no sleeps. Commands act on the
session that was created last, unless -s names another.

Exit codes: 2 usage, 3 timeout, 4 no such session or its program has ended, 5 daemon or
connection, 130 interrupted, 1 other.`,
		Example: `  tuiharness create vim notes.txt
  tuiharness type ihello
  tuiharness press Escape
  tuiharness show
  tuiharness close`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	// pflag spells out after each switch that it may be given a value.
	cobra.AddTemplateFunc("plain", strings.NewReplacer("[=true|false]", strings.Repeat(" ", len("[=true|false]"))).Replace)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages", "FlagUsages | plain"))
	root.Flags().BoolP("version", "V", false, "print the version")
	root.PersistentFlags().BoolVarP(&c.json, "json", "j", false, "print results and errors as JSON")
	root.PersistentFlags().StringVarP(&c.session, "session", "s", "", "the id or name of the session")
	_ = root.RegisterFlagCompletionFunc("session", c.completeSessions) // the flag exists
	root.AddCommand(
		c.create(), c.list(), c.close(), c.screenshot(), c.detect(), c.typeText(), c.input(), c.press(), c.choose(),
		c.mouseClick(), c.mouseMove(), c.resize(), c.wait(), c.exec(), c.pipeline(), c.record(), c.replay(),
		c.attach(), c.mcp(), c.agent(), c.thread(), c.focus(), c.relay(), c.ping(), c.daemon(), c.doctor(),
	)
	return root
}

// report prints an error, as JSON on standard output or else as text on standard error, and returns the exit code.
func (c *cli) report(err error) int {
	failure, known := errors.AsType[*fault.Error](err)
	if !known { // cobra's, about the command line
		failure = fault.New(fault.Validation, "%v", err).Suggest("Run tuiharness help.")
		if strings.HasPrefix(err.Error(), "unknown") && strings.Contains(err.Error(), "flag") {
			failure.Suggest("Put -- before a text that starts with a dash, or add --help for the flags.")
		}
		for _, arg := range os.Args {
			if arg == "--" {
				break
			}
			c.json = c.json || arg == "--json" || arg == "-j"
		}
	}
	if c.json {
		fmt.Printf("%s\n", api.Failure(failure).JSON())
	} else if fmt.Fprintln(os.Stderr, "error:", failure.Message); failure.Suggestion != "" {
		fmt.Fprintln(os.Stderr, "hint:", failure.Suggestion)
	}
	return max(1, exitCodes[failure.Category])
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fault.File("write to", "standard output", err)
	}
	return nil
}

// print shows a result as JSON or as text.
func (c *cli) print(value any, text string) error {
	if c.json {
		return printJSON(value)
	}
	fmt.Println(text)
	return nil
}

// done ends a command that has no result.
func (c *cli) done(err error) error {
	if err != nil {
		return err
	}
	return c.print(map[string]bool{"ok": true}, "ok")
}
