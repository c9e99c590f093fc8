// Command tuiharness drives terminal programs from a shell, through a daemon that it starts when needed.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/agentcmd"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/daemoncmd"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/dashtext"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/doctorcmd"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/servecmd"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/sessioncmd"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/trialcmd"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/watchcmd"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/local"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	c := &cli.Run{Ctx: ctx}
	root := rootCommand(c)
	root.SetArgs(dashtext.Protect(root, os.Args[1:]))
	restoreTerminal := local.EnableEscapes()
	command, err := root.ExecuteC()
	restoreTerminal()
	stop()
	if err != nil {
		os.Exit(c.Report(command, err))
	}
}

func rootCommand(c *cli.Run) *cobra.Command {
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
	cli.HideSwitchValues(root)
	root.Flags().BoolP("version", "V", false, "print the version")
	root.PersistentFlags().BoolVarP(&c.JSON, "json", "j", false, "print results and errors as JSON")
	root.PersistentFlags().StringVarP(&c.Session, "session", "s", "", "the id or name of the session")
	_ = root.RegisterFlagCompletionFunc("session", c.CompleteSessions) // It fails only for an unknown flag.

	addCommands(c, root)
	return root
}

// addCommands adds the commands by task, in the order in which the help lists them.
func addCommands(c *cli.Run, root *cobra.Command) {
	cobra.EnableCommandSorting = false
	cli.AddSection(root, "Start and end programs",
		sessioncmd.Create(c), sessioncmd.List(c), sessioncmd.Restart(c), sessioncmd.Resize(c),
		sessioncmd.Signal(c), sessioncmd.Close(c))
	cli.AddSection(root, "Type",
		sessioncmd.Type(c), sessioncmd.Press(c), sessioncmd.Submit(c), sessioncmd.Exec(c), sessioncmd.Paste(c),
		sessioncmd.KeyDown(c), sessioncmd.KeyUp(c), sessioncmd.Input(c), sessioncmd.Pipeline(c))
	cli.AddSection(root, "Use menus, forms and the mouse",
		sessioncmd.Choose(c), sessioncmd.Fill(c), sessioncmd.Check(c), sessioncmd.Uncheck(c), sessioncmd.Click(c),
		sessioncmd.MouseClick(c), sessioncmd.MouseDrag(c), sessioncmd.MouseMove(c), sessioncmd.MouseWheel(c))
	cli.AddSection(root, "Read and wait",
		sessioncmd.Screenshot(c), sessioncmd.ReadNew(c), sessioncmd.Detect(c), sessioncmd.Wait(c))
	cli.AddSection(root, "Test",
		sessioncmd.Expect(c), sessioncmd.Snapshot(c), trialcmd.Codegen(c), trialcmd.Audit(c), trialcmd.Explore(c))
	cli.AddSection(root, "Watch and record",
		watchcmd.Attach(c), watchcmd.View(c), watchcmd.Record(c), watchcmd.Replay(c))
	cli.AddSection(root, "Drive a coding agent",
		agentcmd.Agent(c), agentcmd.Thread(c), agentcmd.Model(c), agentcmd.Script(c),
		agentcmd.Focus(c), agentcmd.Relay(c))
	cli.AddSection(root, "Give terminals to an agent or another program",
		servecmd.MCP(c), servecmd.Skill(c), servecmd.Stdio())

	// The help lists a command without a section under "Additional Commands".
	root.AddCommand(doctorcmd.Doctor(c), daemoncmd.Daemon(c), daemoncmd.Ping(c), doctorcmd.Sample())
}
