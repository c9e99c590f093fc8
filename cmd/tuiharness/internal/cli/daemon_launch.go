package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
)

const (
	// daemonLimit bounds the wait for a daemon to start or stop, and daemonPoll is the time between two checks.
	daemonLimit = 20 * time.Second
	daemonPoll  = 5 * time.Millisecond
)

// LaunchDaemon starts "daemon run" in the background and connects to it, or to one that won a race with it.
func (c *Run) LaunchDaemon(flags []string) (sdk.Status, error) {
	logPath := filepath.Join(sdk.StateDir(), "daemon.log")
	earlierLog := readLog(logPath)
	hasExited, err := startDetached(append([]string{"daemon", "run"}, flags...), logPath)
	if err != nil {
		return sdk.Status{}, fault.File("start the daemon with its log at", logPath, err)
	}
	deadline := time.Now().Add(daemonLimit)
	for time.Now().Before(deadline) && c.Ctx.Err() == nil {
		// A daemon that has lost a race exits too, but then the winner holds the state directory.
		hasFailed := hasExited.Load() && !server.InUse(sdk.StateDir())
		status, err := c.ReachLocal()
		if !IsNotRunning(err) {
			return status, err
		}
		if hasFailed {
			break
		}
		time.Sleep(daemonPoll)
	}
	newLog := strings.TrimPrefix(readLog(logPath), earlierLog)
	return sdk.Status{}, fault.New(fault.DaemonNotRunning, "the daemon did not start\n%s", strings.TrimSpace(newLog))
}

// readLog returns "" if there is no log yet.
func readLog(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

// startDetached runs this program again, apart from the terminal. It returns a flag that is set when that has exited.
func startDetached(args []string, logPath string) (*atomic.Bool, error) {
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
	// The daemon must not keep the caller's directory busy, so it gets its paths in their absolute form.
	daemon.Dir = "/"
	daemon.Env = append(os.Environ(), "TUIHARNESS_STATE_DIR="+sdk.StateDir(), "TUIHARNESS_SOCKET="+sdk.SocketPath())
	daemon.Env = append(daemon.Env, absoluteAwnPaths()...)
	daemon.Stdout = logFile
	daemon.Stderr = logFile
	local.Detach(daemon)
	if err := daemon.Start(); err != nil {
		return nil, err
	}
	hasExited := new(atomic.Bool)
	go func() {
		_ = daemon.Wait() // The log says why it has exited.
		hasExited.Store(true)
	}()
	return hasExited, nil
}

// AwaitDaemonEnd waits until the daemon of this machine lets go of its directory, by which time it has stored its
// sessions.
func AwaitDaemonEnd() error {
	deadline := time.Now().Add(daemonLimit)
	for server.InUse(sdk.StateDir()) {
		if time.Now().After(deadline) {
			return fault.New(fault.Timeout, "the daemon is still stopping after %v", daemonLimit)
		}
		time.Sleep(daemonPoll)
	}
	return nil
}

// absoluteAwnPaths returns awn's variables that hold paths, for a daemon that runs in another directory.
func absoluteAwnPaths() []string {
	var variables []string
	for _, name := range []string{"AWN_STATE_DIR", "AWN_SOCKET"} {
		if path := os.Getenv(name); path != "" {
			variables = append(variables, name+"="+local.Absolute(path))
		}
	}
	return variables
}
