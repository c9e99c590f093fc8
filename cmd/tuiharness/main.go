// Command tuiharness drives terminal programs from a shell, through a daemon that it starts when needed.
package main

import (
	"context"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/local"
)

// cli is one run of the command.
type cli struct {
	// ctx ends at Ctrl+C.
	ctx context.Context
	// json and session are the flags that every command has.
	json    bool
	session string
	// client is nil until a command has connected to the daemon.
	client *sdk.Client
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	c := &cli{ctx: ctx}
	root := c.rootCommand()
	root.SetArgs(protectText(root, os.Args[1:]))
	restoreTerminal := local.EnableEscapes()
	err := root.Execute()
	restoreTerminal()
	stop()
	if err != nil {
		os.Exit(c.report(err))
	}
}

func (c *cli) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:     "tuiharness",
		Short:   "Run terminal programs behind a headless terminal, then type, read and wait",
		Version: api.Version,
		Long: `Run terminal programs behind a headless terminal, then type, read and wait.

Input returns when the program has reacted, so scripts need no sleeps. Commands act on the
session that was created last, unless -s names another.

Exit codes: 2 usage, 3 timeout, 4 no such session or its program has ended, 5 daemon or
connection, 130 interrupted, 1 a failed assertion or anything else.`,
		Example: `  tuiharness create vim notes.txt
  tuiharness type ihello
  tuiharness press Escape
  tuiharness show
  tuiharness close`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	hideSwitchValues(root)
	root.Flags().BoolP("version", "V", false, "print the version")
	root.PersistentFlags().BoolVarP(&c.json, "json", "j", false, "print results and errors as JSON")
	root.PersistentFlags().StringVarP(&c.session, "session", "s", "", "the id or name of the session")
	_ = root.RegisterFlagCompletionFunc("session", c.completeSessions) // It fails only for an unknown flag.

	root.AddCommand(c.createCommand(), c.listCommand(), c.closeCommand(), c.attachCommand(), c.viewCommand())
	root.AddCommand(c.screenshotCommand(), c.detectCommand(), c.waitCommand())
	root.AddCommand(c.expectCommand(), c.snapshotCommand(), c.submitCommand(), c.skillCommand())
	root.AddCommand(c.typeCommand(), c.pasteCommand(), c.inputCommand(), c.pressCommand())
	root.AddCommand(c.codegenCommand())
	root.AddCommand(c.clickCommand(), c.mouseDragCommand(), c.mouseWheelCommand())
	root.AddCommand(c.chooseCommand(), c.fillCommand(), c.checkCommand(), c.uncheckCommand())
	root.AddCommand(c.mouseClickCommand(), c.mouseMoveCommand(), c.resizeCommand(), c.signalCommand())
	root.AddCommand(c.keyDownCommand(), c.keyUpCommand(), c.readNewCommand(), c.restartCommand())
	root.AddCommand(c.execCommand(), c.pipelineCommand(), c.recordCommand(), c.replayCommand())
	root.AddCommand(c.auditCommand())
	root.AddCommand(c.agentCommand(), c.threadCommand(), c.focusCommand(), c.relayCommand(), c.mcpCommand())
	root.AddCommand(c.modelCommand(), c.scriptCommand())
	root.AddCommand(c.daemonCommand(), c.pingCommand(), c.doctorCommand(), patientCommand(), stdioCommand())
	return root
}

// hideSwitchValues blanks the note that pflag puts after each boolean flag in the help.
func hideSwitchValues(root *cobra.Command) {
	const note = "[=true|false]"
	cobra.AddTemplateFunc("plain", func(usage string) string {
		return strings.ReplaceAll(usage, note, strings.Repeat(" ", len(note)))
	})
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages", "FlagUsages | plain"))
}

// commandGroup makes a command that only holds others. By itself it prints its help.
func commandGroup(use, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs}
	group.RunE = func(*cobra.Command, []string) error { return group.Help() }
	group.AddCommand(commands...)
	return group
}

// simpleCommand makes a command that takes no arguments.
func simpleCommand(use, short string, run func() error) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return run() },
	}
}
