package main

import (
	"fmt"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
)

func (c *cli) daemonCommand() *cobra.Command {
	var listen listenFlags
	start := simpleCommand("start", "Start it in the background", func() error { return c.startDaemon(&listen) })
	start.Example = "  TUIHARNESS_TOKEN=$(openssl rand -hex 16) tuiharness daemon start --tcp"
	listen.addTo(start)
	run := simpleCommand("run", "Run it in the foreground", func() error { return c.runDaemon(&listen) })
	listen.addTo(run)
	stop := simpleCommand("stop", "End its programs and stop it. Their last screens stay readable", c.stopDaemon)
	status := simpleCommand("status", "Say whether it runs", c.printDaemonStatus)

	const short = "Start, stop or ask about the daemon, which other commands start by themselves"
	return commandGroup("daemon", short, start, run, stop, status, guardCommand())
}

func (c *cli) runDaemon(listen *listenFlags) error {
	config, err := listen.config()
	if err != nil {
		return err
	}
	ctx, stop := local.UntilTerminated(c.ctx)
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

func (c *cli) startDaemon(listen *listenFlags) error {
	status, err := c.reachLocal()
	if isNotRunning(err) {
		listen.tcp = listen.tcp || c.lacksAwnsTCPDaemon()
		status, err = c.launchDaemon(listen.args())
	}
	if err != nil {
		return err
	}
	if !listen.areMetBy(status) {
		const problem = "a daemon (pid %d) is running with other TCP, TLS or origin settings"
		return fault.New(fault.DaemonAlreadyRunning, problem, status.Pid).Suggest("Run tuiharness daemon stop first.")
	}
	if err := checkVersion(status); err != nil {
		return err
	}
	return c.print(status, describeStatus(status))
}

// lacksAwnsTCPDaemon reports whether AWN_ADDR asks for a daemon on TCP, and nothing listens there yet.
func (c *cli) lacksAwnsTCPDaemon() bool {
	if !awnAsksForTCP() {
		return false
	}
	_, err := c.reach()
	return isNotRunning(err)
}

func (c *cli) stopDaemon() error {
	status, err := c.reach()
	if isNotRunning(err) {
		return c.printStopped("daemon not running")
	}
	if err != nil {
		return err
	}
	if err := c.client.Call(c.ctx, "shutdown", nil, nil); err != nil {
		return err
	}
	c.client.Disconnect()
	isOnThisMachine := status.StateDir == sdk.StateDir()
	if isOnThisMachine {
		if err := awaitDaemonEnd(); err != nil {
			return err
		}
	}
	return c.printStopped("daemon stopped")
}

func (c *cli) printDaemonStatus() error {
	status, err := c.reach()
	if isNotRunning(err) {
		return c.printStopped("daemon not running")
	}
	if err != nil {
		return err
	}
	return c.print(status, describeStatus(status))
}

func (c *cli) printStopped(text string) error {
	return c.print(map[string]string{"status": "stopped"}, text)
}

func describeStatus(status sdk.Status) string {
	text := fmt.Sprintf("daemon running (pid %d, version %s)", status.Pid, status.Version)
	if status.TCP != "" {
		text += ", also on " + status.TCP
	}
	for _, file := range status.Skipped {
		text += "\nskipped " + file
	}
	return text
}

func (c *cli) pingCommand() *cobra.Command {
	return simpleCommand("ping", "Print the daemon's status as JSON, or fail if there is none", func() error {
		status, err := c.reach()
		if err != nil {
			return err
		}
		return printJSON(status)
	})
}
