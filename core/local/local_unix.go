//go:build unix

package local

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
)

// MaxPathBytes is the longest path of a local socket. It is what sockaddr_un holds on every Unix system.
const MaxPathBytes = 103

const ownerOnly = 0o600

// NonBlocking is the flag for os.OpenFile that keeps it from waiting for the other end of a FIFO.
const NonBlocking = syscall.O_NONBLOCK

var terminationSignals = []os.Signal{syscall.SIGTERM, syscall.SIGHUP}

// Dial connects to the local socket at path.
func Dial(ctx context.Context, path string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", path)
}

// IsNotListening reports whether a connection has failed because no server is there.
func IsNotListening(err error) bool {
	return errors.Is(err, syscall.ENOENT) || errors.Is(err, syscall.ECONNREFUSED)
}

// Listen opens a local socket that only this user can connect to. It replaces a socket that is already at
// path, so the caller first checks with Dial that no server uses it.
func Listen(path string) (net.Listener, error) {
	info, err := os.Lstat(path)
	if err == nil && info.Mode().Type() == fs.ModeSocket {
		_ = os.Remove(path) // If it stays, the bind fails and says so.
	}
	// Linux gives the file the mode of its socket, so there is no moment at which others can connect.
	// Other systems rely on the Chmod below.
	config := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(fd uintptr) { _ = syscall.Fchmod(int(fd), ownerOnly) })
	}}
	listener, err := config.Listen(context.Background(), "unix", path)
	if err != nil {
		return nil, errors.Unwrap(err) // The wrapper only repeats the path.
	}
	if err := os.Chmod(path, ownerOnly); err != nil {
		listener.Close()
		return nil, err
	}
	return listener, nil
}

// SameVariable reports whether two names stand for one environment variable.
func SameVariable(name, other string) bool { return name == other }

// DefaultShell returns the user's shell.
func DefaultShell() string { return cmp.Or(os.Getenv("SHELL"), "sh") }

// StateHome returns the directory in which the user's programs keep their state.
func StateHome() string {
	home, _ := os.UserHomeDir() // Without a home, the path is relative to the working directory.
	return filepath.Join(home, ".local", "state")
}

// SystemTempDir returns the directory for temporary files where TMPDIR names none.
func SystemTempDir() string { return "/tmp" }

// LockDir waits for the exclusive lock on a directory.
func LockDir(dir string) (io.Closer, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// TryLock takes the exclusive lock on an open file if it is free. Closing the file releases it.
func TryLock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// Detach makes a command that has not started yet independent of this process's terminal.
func Detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
}

// IsRunning reports whether a process of any user has this pid.
func IsRunning(pid int) bool {
	if pid <= 0 { // To kill, these name groups of processes.
		return false
	}
	err := syscall.Kill(pid, 0) // Signal 0 only checks, and sends nothing.
	return err == nil || errors.Is(err, syscall.EPERM)
}

// Resizes yields whenever this process's terminal has changed its size, until ctx ends.
func Resizes(ctx context.Context) <-chan os.Signal {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	context.AfterFunc(ctx, func() { signal.Stop(resized) })
	return resized
}

// EnableEscapes does nothing, because a terminal on Unix always acts on control sequences.
func EnableEscapes() (restore func()) { return func() {} }

// Keyboard returns the keys that are typed at this process's terminal.
func Keyboard() io.Reader { return os.Stdin }
