package watchcmd

import (
	"os"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/console"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server/live"
)

// View returns the command that serves the live view.
func View(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "view",
		Short: "Print the address of a web page that shows the sessions live, and serve it until Ctrl+C",
		Long: `Print the address of a web page that shows the sessions live, and serve it until Ctrl+C.
The page has the sessions of the daemon and of your MCP servers. It opens at the one that -s names.

The address holds a secret that is new for each run. Whoever has it can run programs as you.`,
		Example: "  tuiharness view\n  tuiharness view -s build --port 8600",
		Args:    cobra.NoArgs,
	}
	port := command.Flags().String("port", "0", "the port on 127.0.0.1, or 0 for any")
	command.RunE = func(*cobra.Command, []string) error { return serveView(c, *port) }
	return command
}

func serveView(c *cli.Run, port string) error {
	listener, err := cli.ListenOnLoopback(port)
	if err != nil {
		return err
	}
	defer listener.Close()
	first, err := firstSessionToView(c)
	if err != nil {
		return err
	}
	view := live.New(live.Config{
		StateDir:    sdk.StateDir(),
		DialDaemon:  func() (live.Connection, error) { return dialDaemon(c) },
		StartDaemon: func() error { return ensureDaemon(c) },
		DialSocket:  func(path string) (live.Connection, error) { return sdk.Connect(sdk.WithSocket(path)) },
	})
	ctx, stop := local.UntilTerminated(c.Ctx)
	defer stop()
	address := view.URL(listener, first)
	if err := c.Print(map[string]string{"url": address}, address); err != nil {
		return err
	}
	if console.IsTerminal(os.Stderr) {
		cli.Note("open this address in a browser, and keep it to yourself. Ctrl+C ends the view, but not the sessions")
	}
	return view.Serve(ctx, listener)
}

// firstSessionToView returns the handle of the session that -s names, or 0.
func firstSessionToView(c *cli.Run) (int64, error) {
	if c.Session == "" {
		return 0, nil
	}
	if err := c.Connect(); err != nil {
		return 0, err
	}
	defer c.Client.Disconnect()
	return c.Client.Handle(c.Ctx, c.Session)
}

// dialDaemon starts no daemon, so that an open page does not undo tuiharness daemon stop. Like ensureDaemon, it may
// be called from several goroutines, and so leaves c.Client alone.
func dialDaemon(c *cli.Run) (live.Connection, error) {
	own := &cli.Run{Ctx: c.Ctx}
	status, err := own.Reach()
	if err == nil {
		err = cli.CheckVersion(status)
	}
	if err != nil && own.Client != nil {
		own.Client.Disconnect()
	}
	return own.Client, err
}

func ensureDaemon(c *cli.Run) error {
	own := &cli.Run{Ctx: c.Ctx}
	if err := own.Connect(); err != nil {
		return err
	}
	own.Client.Disconnect()
	return nil
}
