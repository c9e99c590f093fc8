package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
)

const (
	// daemonLimit bounds the wait for a daemon to start or stop.
	daemonLimit = 20 * time.Second
	daemonPoll  = 5 * time.Millisecond
)

// reach connects to a daemon of any version, without starting one.
func (c *cli) reach(options ...sdk.ConnectOption) (status sdk.Status, err error) {
	if c.client, err = sdk.Connect(options...); err != nil {
		return status, err
	}
	return c.client.Ping(c.ctx)
}

func isDown(err error) bool { return sdk.ErrorCode(err) == string(fault.DaemonNotRunning) }

// connect starts a local daemon if there is none.
func (c *cli) connect() error {
	status, err := c.reach()
	if isDown(err) && sdk.Setting("ADDR") == "" {
		status, err = c.launchDaemon(nil)
	}
	if err == nil {
		err = checkVersion(status)
	}
	if err != nil && c.client != nil { // so that no later call uses it
		c.client.Disconnect()
	}
	return err
}

func checkVersion(status sdk.Status) error {
	if status.Version == api.Version {
		return nil
	}
	return fault.New(fault.VersionMismatch, "the daemon (pid %d) is version %s, and this command is version %s", status.Pid, status.Version, api.Version).
		Suggest("Run tuiharness daemon stop, which ends its programs. The next command starts this version.")
}

// launchDaemon starts "daemon run" in the background and connects to it, or to one that won a race with it.
func (c *cli) launchDaemon(flags []string) (status sdk.Status, err error) {
	logPath := filepath.Join(sdk.StateDir(), "daemon.log")
	before, _ := os.ReadFile(logPath) // the first time, there is none
	exited, err := startDetached(append([]string{"daemon", "run"}, flags...), logPath)
	if err != nil {
		return status, fault.File("start the daemon with its log at", logPath, err)
	}
	for deadline := time.Now().Add(daemonLimit); time.Now().Before(deadline) && c.ctx.Err() == nil; time.Sleep(daemonPoll) {
		failed := len(exited) > 0 && !server.InUse(sdk.StateDir())
		if status, err = c.reach(sdk.WithSocket(sdk.SocketPath())); !isDown(err) {
			return status, err
		}
		if failed {
			break
		}
	}
	after, _ := os.ReadFile(logPath) // without it the message is only shorter
	return status, fault.New(fault.DaemonNotRunning, "the daemon did not start\n%s", strings.TrimSpace(strings.TrimPrefix(string(after), string(before))))
}

func startDetached(args []string, logPath string) (exited chan error, err error) {
	if err := os.MkdirAll(filepath.Dir(logPath), 0o700); err != nil {
		return nil, err
	}
	logFile, err := os.OpenFile(logPath, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer logFile.Close()
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	daemon := exec.Command(self, args...)
	daemon.Env = append(os.Environ(), "TUIHARNESS_STATE_DIR="+sdk.StateDir(), "TUIHARNESS_SOCKET="+sdk.SocketPath())
	daemon.Dir, daemon.Stdout, daemon.Stderr, daemon.SysProcAttr = "/", logFile, logFile, &syscall.SysProcAttr{Setsid: true}
	if err := daemon.Start(); err != nil {
		return nil, err
	}
	exited = make(chan error, 1)
	go func() { exited <- daemon.Wait() }()
	return exited, nil
}

// daemonTable outlives a daemon. The next one has the old sessions' last screens, under the same handles.
type daemonTable struct {
	mu  sync.Mutex
	cli *cli
}

func (t *daemonTable) connection() (_ *sdk.Client, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.cli.client == nil || t.cli.client.IsClosed() {
		err = t.cli.connect()
	}
	return t.cli.client, err
}

func (t *daemonTable) Call(ctx context.Context, method string, params sdk.Params, result any) error {
	client, err := t.connection()
	if err != nil {
		return err
	}
	return client.Call(ctx, method, params, result)
}
