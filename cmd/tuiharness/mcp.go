package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
	"github.com/tuiharness/tuiharness/core/server/mcp"
)

func (c *cli) mcp() *cobra.Command {
	command := &cobra.Command{
		Use:     "mcp [-- COMMAND [ARGS...]]",
		Short:   "Serve terminals to a coding agent over MCP",
		Long:    "Serve terminals to a coding agent over MCP, on standard input and output.\nCOMMAND is what tui_launch runs by default; without it, that is your shell.",
		Example: "  tuiharness mcp -- node dist/cli.js\n  TUIHARNESS_TOKEN=$(openssl rand -hex 16) tuiharness mcp --http",
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	overHTTP := flags.Bool("http", os.Getenv("MCP_HARNESS_TRANSPORT") == "http", "serve Streamable HTTP on 127.0.0.1, with TUIHARNESS_TOKEN or else a token that is printed")
	port := flags.String("port", cmp.Or(os.Getenv("MCP_HARNESS_PORT"), "24100"), "the HTTP port, or 0 for any")
	inDaemon := flags.Bool("daemon", false, "keep the sessions in the daemon, where tuiharness attach can watch them")
	limit := flags.Int("max-sessions", mcp.DefaultMaxSessions, "how many sessions may be open")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if *limit < 1 {
			return fault.New(fault.Validation, "--max-sessions must be at least 1")
		}
		if flags.Changed("port") && !*overHTTP {
			return fault.New(fault.Validation, "--port needs --http")
		}
		if len(args) == 0 {
			args = []string{cmp.Or(os.Getenv("SHELL"), "sh")}
		}
		config := mcp.Config{Table: mcp.InProcess(os.Environ), Command: args, MaxSessions: *limit}
		if *inDaemon {
			daemon := &daemonTable{cli: c}
			if _, err := daemon.connection(); err != nil {
				return err
			}
			config.Table, config.Launched = daemon, daemon.share
		}
		ctx, stop := signal.NotifyContext(c.ctx, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		tools := mcp.New(config)
		defer tools.Close()
		if *overHTTP {
			return serveMCP(ctx, tools, *port)
		}
		return tools.ServeStdio(ctx, os.Stdin, os.Stdout)
	}
	return command
}

// share has the daemon close a session even if this process is killed.
func (t *daemonTable) share(ctx context.Context, session int64) (attach string, err error) {
	return "tuiharness attach " + server.ID(session), t.Call(ctx, "own", sdk.Params{"session": session}, nil)
}

func serveMCP(ctx context.Context, tools *mcp.Server, port string) error {
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return fault.New(fault.Validation, "the port must be from 0 to 65535, not %s", fault.Quote(port))
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	if err != nil {
		return fault.New(fault.ConnectionFailed, "cannot listen on port %s: %v", port, err).Suggest("Choose another with --port.")
	}
	token, note := sdk.Setting("TOKEN"), ""
	if token == "" {
		token = rand.Text()
		note = " with the header Authorization: Bearer " + token
	}
	fmt.Fprintf(os.Stderr, "serving MCP at http://%s%s%s\n", listener.Addr(), mcp.Path, note)
	return tools.ServeListener(ctx, listener, token)
}
