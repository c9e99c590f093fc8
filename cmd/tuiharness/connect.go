package main

import (
	"context"
	"os"
	"sync"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// connect connects to a daemon of this version, and starts one here if there is none.
func (c *cli) connect() error {
	err := c.connectOrLaunch()
	if err != nil && c.client != nil {
		// A daemon of another version must not get later calls either.
		c.client.Disconnect()
	}
	return err
}

func (c *cli) connectOrLaunch() error {
	status, err := c.reach()
	if canLaunchAfter(err) {
		status, err = c.launchDaemon(nil)
	}
	if err != nil {
		return err
	}
	return checkVersion(status)
}

// reach connects to a daemon of any version, without starting one.
func (c *cli) reach(options ...sdk.ConnectOption) (sdk.Status, error) {
	var err error
	c.client, err = sdk.Connect(options...)
	if err != nil {
		return sdk.Status{}, err
	}
	return c.client.Ping(c.ctx)
}

// reachLocal is reach for the daemon of this machine, even if TUIHARNESS_ADDR names another.
func (c *cli) reachLocal() (sdk.Status, error) { return c.reach(sdk.WithSocket(sdk.SocketPath())) }

func isNotRunning(err error) bool { return sdk.ErrorCode(err) == string(fault.DaemonNotRunning) }

// canLaunchAfter reports whether starting a daemon here would mend a failure of reach.
func canLaunchAfter(err error) bool { return isNotRunning(err) && sdk.Setting("ADDR") == "" }

func checkVersion(status sdk.Status) error {
	if status.Version == api.Version {
		return nil
	}
	const problem = "the daemon (pid %d) is version %s, and this command is version %s"
	return fault.New(fault.VersionMismatch, problem, status.Pid, status.Version, api.Version).
		Suggest("Run tuiharness daemon stop, which ends its programs. The next command starts this version.")
}

// inProcess returns a method table in this process, for the commands that need no daemon.
func inProcess() *api.Client { return api.NewRegistry(os.Environ).NewClient() }

// daemonTable is the daemon's method table for a command that runs for long. It connects again when the daemon has
// gone. The next daemon has the last screens of the old sessions, under the same handles.
type daemonTable struct {
	mu  sync.Mutex
	cli *cli
}

func (t *daemonTable) connection() (*sdk.Client, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.cli.client == nil || t.cli.client.IsClosed() {
		if err := t.cli.connect(); err != nil {
			return nil, err
		}
	}
	return t.cli.client, nil
}

// Call implements mcp.Table.
func (t *daemonTable) Call(ctx context.Context, method string, params sdk.Params, result any) error {
	client, err := t.connection()
	if err != nil {
		return err
	}
	return client.Call(ctx, method, params, result)
}
