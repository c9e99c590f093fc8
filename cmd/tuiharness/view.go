package main

import (
	"os"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server/live"
)

func (c *cli) viewCommand() *cobra.Command {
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
	command.RunE = func(*cobra.Command, []string) error { return c.view(*port) }
	return command
}

func (c *cli) view(port string) error {
	listener, err := listenOnLoopback(port)
	if err != nil {
		return err
	}
	defer listener.Close()
	first, err := c.firstSessionToView()
	if err != nil {
		return err
	}
	view := live.New(live.Config{
		StateDir:    sdk.StateDir(),
		DialDaemon:  c.dialDaemon,
		StartDaemon: c.ensureDaemon,
		DialSocket:  func(path string) (live.Connection, error) { return sdk.Connect(sdk.WithSocket(path)) },
	})
	ctx, stop := local.UntilTerminated(c.ctx)
	defer stop()
	address := view.URL(listener, first)
	if err := c.print(map[string]string{"url": address}, address); err != nil {
		return err
	}
	if isTerminal(os.Stderr) {
		note("open this address in a browser, and keep it to yourself. Ctrl+C ends the view, but not the sessions")
	}
	return view.Serve(ctx, listener)
}

// firstSessionToView returns the handle of the session that -s names, or 0.
func (c *cli) firstSessionToView() (int64, error) {
	if c.session == "" {
		return 0, nil
	}
	if err := c.connect(); err != nil {
		return 0, err
	}
	defer c.client.Disconnect()
	return c.client.Handle(c.ctx, c.session)
}

// dialDaemon starts no daemon, so that an open page does not undo tuiharness daemon stop. Like ensureDaemon, it may
// be called from several goroutines, and so leaves c.client alone.
func (c *cli) dialDaemon() (live.Connection, error) {
	own := &cli{ctx: c.ctx}
	status, err := own.reach()
	if err == nil {
		err = checkVersion(status)
	}
	if err != nil && own.client != nil {
		own.client.Disconnect()
	}
	return own.client, err
}

func (c *cli) ensureDaemon() error {
	own := &cli{ctx: c.ctx}
	if err := own.connect(); err != nil {
		return err
	}
	own.client.Disconnect()
	return nil
}
