package servecmd

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"sync"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
	"github.com/tuiharness/tuiharness/core/server/live"
	"github.com/tuiharness/tuiharness/core/server/mcp"
)

const defaultMCPPort = "24100"

type mcpFlags struct {
	overHTTP    bool
	port        string
	inDaemon    bool
	private     bool
	maxSessions int
	compact     bool
}

// MCP returns the command that serves the MCP tools.
func MCP(c *cli.Run) *cobra.Command {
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
	flags.BoolVar(&given.private, "private", false, "keep the sessions out of tuiharness view")
	flags.IntVar(&given.maxSessions, "max-sessions", mcp.DefaultMaxSessions, "how many sessions may be open")
	flags.BoolVar(&given.compact, "compact", false, "give screens as numbered text without blank rows, by default")
	command.RunE = func(_ *cobra.Command, program []string) error {
		if given.maxSessions < 1 {
			return fault.New(fault.Validation, "--max-sessions must be at least 1")
		}
		if flags.Changed("port") && !given.overHTTP {
			return fault.New(fault.Validation, "--port needs --http")
		}
		if given.private && given.inDaemon {
			return fault.New(fault.Validation, "--private cannot go with --daemon, whose sessions any view shows")
		}
		if len(program) == 0 {
			program = []string{local.DefaultShell()}
		}
		return serveMCP(c, given, program)
	}
	return command
}

func serveMCP(c *cli.Run, given mcpFlags, program []string) error {
	config := mcp.Config{
		Table:       mcp.InProcess(os.Environ),
		Command:     program,
		MaxSessions: given.maxSessions,
		Compact:     given.compact,
	}
	if given.inDaemon {
		daemon := cli.NewDaemonTable(c)
		if _, err := daemon.Connection(); err != nil {
			return err
		}
		config.Table = daemon
		config.Launched = func(ctx context.Context, session int64) (string, error) {
			return ownSession(ctx, daemon, session)
		}
	} else if !given.private {
		share := &lateShare{table: config.Table}
		defer share.close()
		config.Launched = share.launched
	}
	ctx, stop := local.UntilTerminated(c.Ctx)
	defer stop()
	tools := mcp.New(config)
	defer tools.Close()
	if given.overHTTP {
		return serveMCPOverHTTP(ctx, tools, given.port)
	}
	return tools.ServeStdio(ctx, os.Stdin, os.Stdout)
}

// ownSession has the daemon close a session when this process ends, even if it is killed. It returns the command
// with which a person can attach to the session.
func ownSession(ctx context.Context, daemon *cli.DaemonTable, session int64) (string, error) {
	err := daemon.Call(ctx, "own", sdk.Params{"session": session}, nil)
	return "tuiharness attach " + server.ID(session), err
}

func serveMCPOverHTTP(ctx context.Context, tools *mcp.Server, port string) error {
	listener, err := cli.ListenOnLoopback(port)
	if err != nil {
		return err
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

// lateShare shares an MCP server's sessions with the live view. It waits for the first session, because a client
// starts its servers whether it needs them or not.
type lateShare struct {
	table live.Table
	once  sync.Once
	stop  func()
}

// launched has the form of mcp.Config.Launched. The tools work without the view, so a failure is only noted.
func (s *lateShare) launched(context.Context, int64) (string, error) {
	s.once.Do(func() {
		name := fmt.Sprintf("MCP server, pid %d", os.Getpid())
		stop, err := live.Share(live.Sharing{
			Table: s.table, StateDir: sdk.StateDir(), Name: name, Token: sdk.Setting("TOKEN"),
		})
		if err != nil {
			cli.Note("tuiharness view cannot show these sessions: %v", err)
		}
		s.stop = stop
	})
	return "", nil
}

func (s *lateShare) close() {
	s.once.Do(func() {}) // This waits for a share that is starting, and keeps a later one from starting.
	if s.stop != nil {
		s.stop()
	}
}
