package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
)

const defaultAddr = "127.0.0.1:7600"

// listening is the flags of daemon start and daemon run.
type listening struct {
	tcp             bool
	addr, cert, key string
	origins         []string
}

func listeningFlags(command *cobra.Command) *listening {
	l, flags := &listening{}, command.Flags()
	flags.BoolVar(&l.tcp, "tcp", false, "listen on TCP too, which needs TUIHARNESS_TOKEN")
	flags.StringVar(&l.addr, "addr", "", "the TCP address (default TUIHARNESS_ADDR, or "+defaultAddr+")")
	flags.StringVar(&l.cert, "tls-cert", "", "a PEM certificate, for TLS on TCP")
	flags.StringVar(&l.key, "tls-key", "", "its PEM key")
	flags.StringArrayVar(&l.origins, "allow-origin", nil, "the origin of web pages that may use the threads")
	return l
}

// isServedBy reports whether a running daemon listens as the flags ask. The host may have been resolved, so the port decides.
func (l *listening) isServedBy(status sdk.Status) bool {
	port := l.addr[strings.LastIndexByte(l.addr, ':')+1:]
	samePort := port == "" || port == "0" || strings.HasSuffix(status.TCP, ":"+strings.TrimSuffix(port, "/"))
	refused := slices.ContainsFunc(l.origins, func(origin string) bool { return !slices.Contains(status.Origins, origin) })
	return !refused && (!l.tcp || status.TCP != "") && samePort && (l.cert == "" || status.TLS)
}

func (c *cli) daemon() *cobra.Command {
	group := commandGroup("daemon", "Start, stop or ask about the daemon, which other commands start by themselves")
	start := &cobra.Command{Use: "start", Short: "Start it in the background", Example: "  TUIHARNESS_TOKEN=$(openssl rand -hex 16) tuiharness daemon start --tcp"}
	run := &cobra.Command{Use: "run", Short: "Run it in the foreground"}
	startFlags, runFlags := listeningFlags(start), listeningFlags(run)
	for command, action := range map[*cobra.Command]func() error{
		start: func() error { return c.startDaemon(startFlags) },
		run:   func() error { return c.runDaemon(runFlags) },
		{Use: "stop", Short: "End its programs and stop it. Their last screens stay readable"}: c.stopDaemon,
		{Use: "status", Short: "Say whether it runs"}:                                          c.daemonStatus,
	} {
		command.Args, command.RunE = cobra.NoArgs, func(*cobra.Command, []string) error { return action() }
		group.AddCommand(command)
	}
	return group
}

func (c *cli) runDaemon(l *listening) error {
	config := server.Config{
		Socket: sdk.SocketPath(), StateDir: sdk.StateDir(), Token: sdk.Setting("TOKEN"),
		CertFile: l.cert, KeyFile: l.key, Origins: l.origins, Log: log.New(os.Stderr, "", log.LstdFlags),
	}
	if l.tcp {
		config.Addr = cmp.Or(l.addr, sdk.Setting("ADDR"), defaultAddr)
	} else if l.addr != "" {
		return fault.New(fault.Validation, "--addr needs --tcp")
	}
	if limit := sdk.Setting("MAX_CONNECTIONS"); limit != "" {
		var err error
		if config.MaxConnections, err = strconv.Atoi(limit); err != nil || config.MaxConnections < 1 {
			config.MaxConnections = server.DefaultMaxConnections
			config.Log.Printf("MAX_CONNECTIONS is %s, not a number above 0, so it is %d", fault.Quote(limit), config.MaxConnections)
		}
	}
	ctx, stop := signal.NotifyContext(c.ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	daemon, err := server.Listen(config)
	if err != nil {
		return err
	}
	daemon.Serve(ctx)
	return nil
}

func (c *cli) startDaemon(l *listening) error {
	status, err := c.reach(sdk.WithSocket(sdk.SocketPath()))
	if isDown(err) {
		flags := []string{"--tcp=" + strconv.FormatBool(l.tcp), "--addr=" + l.addr}
		for name, path := range map[string]string{"--tls-cert=": l.cert, "--tls-key=": l.key} {
			if absolute, err := filepath.Abs(path); err == nil && path != "" {
				flags = append(flags, name+absolute)
			}
		}
		for _, origin := range l.origins {
			flags = append(flags, "--allow-origin="+origin)
		}
		status, err = c.launchDaemon(flags)
	}
	if err == nil && !l.isServedBy(status) {
		err = fault.New(fault.DaemonAlreadyRunning, "a daemon (pid %d) is running with other TCP, TLS or origin settings", status.Pid).Suggest("Run tuiharness daemon stop first.")
	}
	if err = cmp.Or(err, checkVersion(status)); err != nil {
		return err
	}
	return c.print(status, describeStatus(status))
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

func (c *cli) printNotRunning() error {
	return c.print(map[string]string{"status": "stopped"}, "daemon not running")
}

func (c *cli) daemonStatus() error {
	status, err := c.reach()
	if isDown(err) {
		return c.printNotRunning()
	}
	if err != nil {
		return err
	}
	return c.print(status, describeStatus(status))
}

func (c *cli) stopDaemon() error {
	status, err := c.reach()
	if isDown(err) {
		return c.printNotRunning()
	}
	if err == nil {
		err = c.client.Call(c.ctx, "shutdown", nil, nil)
	}
	if err != nil {
		return err
	}
	c.client.Disconnect()
	// A daemon on this machine has stored its sessions once it lets go of its directory.
	local := status.StateDir == sdk.StateDir()
	for deadline := time.Now().Add(daemonLimit); local && server.InUse(sdk.StateDir()); time.Sleep(daemonPoll) {
		if time.Now().After(deadline) {
			return fault.New(fault.Timeout, "the daemon is still stopping after %v", daemonLimit)
		}
	}
	return c.print(map[string]string{"status": "stopped"}, "daemon stopped")
}

func (c *cli) ping() *cobra.Command {
	return &cobra.Command{Use: "ping", Short: "Print the daemon's status as JSON, or fail if there is none", Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		status, err := c.reach()
		if err != nil {
			return err
		}
		return printJSON(status)
	}}
}
