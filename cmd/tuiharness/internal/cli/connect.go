package cli

import (
	"context"
	"fmt"
	"os"
	"sync"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Connect connects to a daemon of this version, and starts one here if there is none.
func (c *Run) Connect() error {
	err := c.connectOrLaunch()
	if err != nil && c.Client != nil {
		// A daemon of another version must not get later calls either.
		c.Client.Disconnect()
	}
	return err
}

func (c *Run) connectOrLaunch() error {
	status, err := c.Reach()
	if CanLaunchAfter(err) {
		status, err = c.LaunchDaemon(nil)
	}
	if err != nil {
		return err
	}
	return CheckVersion(status)
}

// Reach connects to a daemon of any version, without starting one.
func (c *Run) Reach(options ...sdk.ConnectOption) (sdk.Status, error) {
	var err error
	c.Client, err = sdk.Connect(options...)
	if err != nil {
		return sdk.Status{}, err
	}
	return c.Client.Ping(c.Ctx)
}

// ReachLocal is Reach for the daemon of this machine, even if TUIHARNESS_ADDR names another.
func (c *Run) ReachLocal() (sdk.Status, error) { return c.Reach(sdk.WithSocket(sdk.SocketPath())) }

// IsNotRunning reports whether an error says that no daemon listens.
func IsNotRunning(err error) bool { return sdk.ErrorCode(err) == string(fault.DaemonNotRunning) }

// CanLaunchAfter reports whether starting a daemon here would mend a failure of Reach.
func CanLaunchAfter(err error) bool { return IsNotRunning(err) && sdk.Setting("ADDR") == "" }

// CheckVersion returns an error unless the daemon has the version of this command.
func CheckVersion(status sdk.Status) error {
	if status.Version == api.Version {
		return nil
	}
	const problem = "the daemon (pid %d) is version %s, and this command is version %s"
	return fault.New(fault.VersionMismatch, problem, status.Pid, status.Version, api.Version).
		Suggest("Run tuiharness daemon stop, which ends its programs. The next command starts this version.")
}

// InProcess returns a method table in this process, for the commands that need no daemon.
func InProcess() *api.Client { return api.NewRegistry(os.Environ).NewClient() }

// DaemonTable is the daemon's method table for a command that runs for long. It connects again when the daemon has
// gone. The next daemon has the last screens of the old sessions, under the same handles.
type DaemonTable struct {
	mu  sync.Mutex
	run *Run
}

// NewDaemonTable returns a table that connects at its first use.
func NewDaemonTable(run *Run) *DaemonTable { return &DaemonTable{run: run} }

// Connection returns the client, and connects first if there is none or it has been closed.
func (t *DaemonTable) Connection() (*sdk.Client, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.run.Client == nil || t.run.Client.IsClosed() {
		if err := t.run.Connect(); err != nil {
			return nil, err
		}
	}
	return t.run.Client, nil
}

// Call implements mcp.Table.
func (t *DaemonTable) Call(ctx context.Context, method string, params sdk.Params, result any) error {
	client, err := t.Connection()
	if err != nil {
		return err
	}
	return client.Call(ctx, method, params, result)
}

// DescribeStatus returns the text that says which daemon runs, and which stored files it has skipped.
func DescribeStatus(status sdk.Status) string {
	text := fmt.Sprintf("daemon running (pid %d, version %s)", status.Pid, status.Version)
	if status.TCP != "" {
		text += ", also on " + status.TCP
	}
	for _, file := range status.Skipped {
		text += "\nskipped " + file
	}
	return text
}
