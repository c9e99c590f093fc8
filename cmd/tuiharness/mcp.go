package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
	"github.com/tuiharness/tuiharness/core/server/mcp"
)

const defaultMCPPort = "24100"

type mcpFlags struct {
	overHTTP    bool
	port        string
	inDaemon    bool
	maxSessions int
	compact     bool
}

func (c *cli) mcpCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp [-- COMMAND [ARGS...]]",
		Short: "Serve terminals to a coding agent over MCP",
		Long: `Serve terminals to a coding agent over MCP, on standard input and output.
COMMAND is what tui_launch runs by default; without it, that is your shell.`,
		Example: `  tuiharness mcp -- node dist/cli.js
  TUIHARNESS_TOKEN=$(openssl rand -hex 16) tuiharness mcp --http`,
	}
	var given mcpFlags
	flags := command.Flags()
	flags.SetInterspersed(false)
	flags.BoolVar(&given.overHTTP, "http", os.Getenv("MCP_HARNESS_TRANSPORT") == "http",
		"serve Streamable HTTP on 127.0.0.1, with TUIHARNESS_TOKEN or else a token that is printed")
	flags.StringVar(&given.port, "port", cmp.Or(os.Getenv("MCP_HARNESS_PORT"), defaultMCPPort),
		"the HTTP port, or 0 for any")
	flags.BoolVar(&given.inDaemon, "daemon", false,
		"keep the sessions in the daemon, where tuiharness attach can watch them")
	flags.IntVar(&given.maxSessions, "max-sessions", mcp.DefaultMaxSessions, "how many sessions may be open")
	flags.BoolVar(&given.compact, "compact", false, "give screens as numbered text without blank rows, by default")
	command.RunE = func(_ *cobra.Command, program []string) error {
		if given.maxSessions < 1 {
			return fault.New(fault.Validation, "--max-sessions must be at least 1")
		}
		if flags.Changed("port") && !given.overHTTP {
			return fault.New(fault.Validation, "--port needs --http")
		}
		if len(program) == 0 {
			program = []string{local.DefaultShell()}
		}
		return c.serveMCP(given, program)
	}
	return command
}

func (c *cli) serveMCP(given mcpFlags, program []string) error {
	config := mcp.Config{
		Table:       mcp.InProcess(os.Environ),
		Command:     program,
		MaxSessions: given.maxSessions,
		Compact:     given.compact,
	}
	if given.inDaemon {
		daemon := &daemonTable{cli: c}
		if _, err := daemon.connection(); err != nil {
			return err
		}
		config.Table = daemon
		config.Launched = daemon.own
	}
	ctx, stop := local.UntilTerminated(c.ctx)
	defer stop()
	tools := mcp.New(config)
	defer tools.Close()
	if given.overHTTP {
		return serveMCPOverHTTP(ctx, tools, given.port)
	}
	return tools.ServeStdio(ctx, os.Stdin, os.Stdout)
}

// own has the daemon close a session when this process ends, even if it is killed. It returns the command with
// which a person can attach to the session.
func (t *daemonTable) own(ctx context.Context, session int64) (string, error) {
	err := t.Call(ctx, "own", sdk.Params{"session": session}, nil)
	return "tuiharness attach " + server.ID(session), err
}

func serveMCPOverHTTP(ctx context.Context, tools *mcp.Server, port string) error {
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return fault.New(fault.Validation, "the port must be from 0 to 65535, not %s", fault.Quote(port))
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	if err != nil {
		return fault.New(fault.ConnectionFailed, "cannot listen on port %s: %v", port, err).
			Suggest("Choose another with --port.")
	}
	notice := fmt.Sprintf("serving MCP at http://%s%s", listener.Addr(), mcp.Path)
	token := sdk.Setting("TOKEN")
	if token == "" {
		token = rand.Text()
		notice += " with the header Authorization: Bearer " + token
	}
	fmt.Fprintln(os.Stderr, notice)
	return tools.ServeListener(ctx, listener, token)
}
