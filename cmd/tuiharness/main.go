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
	command, err := root.ExecuteC()
	restoreTerminal()
	stop()
	if err != nil {
		os.Exit(c.report(command, err))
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

	c.addCommands(root)
	return root
}

// addCommands adds the commands by task, in the order in which the help lists them.
func (c *cli) addCommands(root *cobra.Command) {
	cobra.EnableCommandSorting = false
	addSection(root, "Start and end programs",
		c.createCommand(), c.listCommand(), c.restartCommand(), c.resizeCommand(), c.signalCommand(), c.closeCommand())
	addSection(root, "Type",
		c.typeCommand(), c.pressCommand(), c.submitCommand(), c.execCommand(), c.pasteCommand(),
		c.keyDownCommand(), c.keyUpCommand(), c.inputCommand(), c.pipelineCommand())
	addSection(root, "Use menus, forms and the mouse",
		c.chooseCommand(), c.fillCommand(), c.checkCommand(), c.uncheckCommand(), c.clickCommand(),
		c.mouseClickCommand(), c.mouseDragCommand(), c.mouseMoveCommand(), c.mouseWheelCommand())
	addSection(root, "Read and wait",
		c.screenshotCommand(), c.readNewCommand(), c.detectCommand(), c.waitCommand())
	addSection(root, "Test",
		c.expectCommand(), c.snapshotCommand(), c.codegenCommand(), c.auditCommand(), c.exploreCommand())
	addSection(root, "Watch and record",
		c.attachCommand(), c.viewCommand(), c.recordCommand(), c.replayCommand())
	addSection(root, "Drive a coding agent",
		c.agentCommand(), c.threadCommand(), c.modelCommand(), c.scriptCommand(), c.focusCommand(), c.relayCommand())
	addSection(root, "Give terminals to an agent or another program",
		c.mcpCommand(), c.skillCommand(), stdioCommand())

	// The help lists a command without a section under "Additional Commands".
	root.AddCommand(c.doctorCommand(), c.daemonCommand(), c.pingCommand(), patientCommand())
}

// addSection adds commands that the help lists together, under a title.
func addSection(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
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
