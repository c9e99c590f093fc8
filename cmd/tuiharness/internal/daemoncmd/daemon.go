package daemoncmd

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
)

// Daemon returns the command that holds the commands that start, stop and ask about the daemon.
func Daemon(c *cli.Run) *cobra.Command {
	var listen listenFlags
	start := cli.SimpleCommand("start", "Start it in the background", func() error { return startDaemon(c, &listen) })
	start.Example = "  TUIHARNESS_TOKEN=$(openssl rand -hex 16) tuiharness daemon start --tcp"
	listen.addTo(start)
	run := cli.SimpleCommand("run", "Run it in the foreground", func() error { return runDaemon(c, &listen) })
	listen.addTo(run)
	stop := cli.SimpleCommand("stop", "End its programs and stop it. Their last screens stay readable",
		func() error { return stopDaemon(c) })
	status := cli.SimpleCommand("status", "Say whether it runs", func() error { return printDaemonStatus(c) })

	const short = "Start, stop or ask about the daemon, which other commands start by themselves"
	return cli.CommandGroup("daemon", short, start, run, stop, status, guardCommand())
}

func runDaemon(c *cli.Run, listen *listenFlags) error {
	config, err := listen.config()
	if err != nil {
		return err
	}
	ctx, stop := local.UntilTerminated(c.Ctx)
	defer stop()
	pidFile := &awnPIDFile{path: awnPIDPath(), log: config.Log}
	config.OnAwnClient = pidFile.claim
	config.OnStopped = pidFile.release
	daemon, err := server.Listen(config)
	if err != nil {
		return err
	}
	if isAwnsDaemon(config) {
		pidFile.claim()
	}
	daemon.Serve(ctx)
	return nil
}

func startDaemon(c *cli.Run, listen *listenFlags) error {
	status, err := c.ReachLocal()
	if cli.IsNotRunning(err) {
		listen.tcp = listen.tcp || lacksAwnsTCPDaemon(c)
		status, err = c.LaunchDaemon(listen.args())
	}
	if err != nil {
		return err
	}
	if !listen.areMetBy(status) {
		const problem = "a daemon (pid %d) is running with other TCP, TLS or origin settings"
		return fault.New(fault.DaemonAlreadyRunning, problem, status.Pid).Suggest("Run tuiharness daemon stop first.")
	}
	if err := cli.CheckVersion(status); err != nil {
		return err
	}
	return c.Print(status, cli.DescribeStatus(status))
}

// lacksAwnsTCPDaemon reports whether AWN_ADDR asks for a daemon on TCP, and nothing listens there yet.
func lacksAwnsTCPDaemon(c *cli.Run) bool {
	if !awnAsksForTCP() {
		return false
	}
	_, err := c.Reach()
	return cli.IsNotRunning(err)
}

func stopDaemon(c *cli.Run) error {
	status, err := c.Reach()
	if cli.IsNotRunning(err) {
		return printStopped(c, "daemon not running")
	}
	if err != nil {
		return err
	}
	if err := c.Client.Call(c.Ctx, "shutdown", nil, nil); err != nil {
		return err
	}
	c.Client.Disconnect()
	isOnThisMachine := status.StateDir == sdk.StateDir()
	if isOnThisMachine {
		if err := cli.AwaitDaemonEnd(); err != nil {
			return err
		}
	}
	return printStopped(c, "daemon stopped")
}

func printDaemonStatus(c *cli.Run) error {
	status, err := c.Reach()
	if cli.IsNotRunning(err) {
		return printStopped(c, "daemon not running")
	}
	if err != nil {
		return err
	}
	return c.Print(status, cli.DescribeStatus(status))
}

func printStopped(c *cli.Run, text string) error {
	return c.Print(map[string]string{"status": "stopped"}, text)
}

// Ping returns the command that prints the daemon's status.
func Ping(c *cli.Run) *cobra.Command {
	return cli.SimpleCommand("ping", "Print the daemon's status as JSON, or fail if there is none", func() error {
		status, err := c.Reach()
		if err != nil {
			return err
		}
		return cli.PrintJSON(status)
	})
}
