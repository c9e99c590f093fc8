package daemoncmd

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"strconv"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/local"
)

const (
	// ownerSuffix names a copy of the PID file, which its daemon keeps locked. It tells a file that one of our daemons
	// has left from that of a real awnd, even when the pid has gone to another process.
	ownerSuffix = ".tuiharness"
	// guardCommandName is the hidden command of the process that removes the PID file of a daemon that is killed.
	guardCommandName = "guard-pid-file"
)

// awnPIDFile is the file whose process awn's "daemon stop" interrupts. awn checks nothing before it does so, which is
// why the file must not outlive this daemon, and must not be taken from another.
type awnPIDFile struct {
	path    string
	log     *log.Logger
	claimed sync.Once
	// owner and guard are nil unless the file is this daemon's.
	owner *os.File
	// guard is the input of the guard process, which acts when that ends.
	guard io.Closer
}

// claim writes the file unless it is another daemon's. The daemon works without it, so a failure is only logged.
func (f *awnPIDFile) claim() {
	f.claimed.Do(func() {
		if err := f.write(); err != nil {
			f.log.Printf("awn's daemon stop will not find this daemon: %v", err)
		}
	})
}

func (f *awnPIDFile) write() error {
	owner, err := files.Open(f.path+ownerSuffix, os.O_CREATE|os.O_RDWR, files.Private)
	if err != nil {
		return err
	}
	if !local.TryLock(owner) {
		owner.Close()
		return fmt.Errorf("%s is another daemon's", f.path)
	}
	f.owner = owner
	if err := f.checkIsFree(); err != nil {
		return err
	}
	f.guard, err = startGuard(f.path)
	if err != nil {
		return err
	}
	content := []byte(strconv.Itoa(os.Getpid()))
	if err := os.WriteFile(owner.Name(), content, files.Private); err != nil {
		return err
	}
	return files.Write("the PID file", f.path, content, files.Private)
}

// checkIsFree refuses a file that names a running process, which may be a real awnd.
func (f *awnPIDFile) checkIsFree() error {
	pid, err := readPID(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	earlierDaemon, _ := readPID(f.path + ownerSuffix)
	isOurs := pid == earlierDaemon || pid == os.Getpid()
	if !isOurs && local.IsRunning(pid) {
		return fmt.Errorf("%s names the running process %d", f.path, pid)
	}
	return nil
}

// release removes what claim has written. No claim may be in progress.
func (f *awnPIDFile) release() {
	if f.guard != nil {
		removePIDFile(f.path, os.Getpid())
		f.guard.Close()
	}
	if f.owner != nil {
		_ = os.Remove(f.owner.Name()) // If it stays, the next daemon uses it again.
		f.owner.Close()
	}
}

// readPID returns 0 for a file that holds no number.
func readPID(path string) (int, error) {
	const maxBytes = 64
	file, err := os.OpenFile(path, os.O_RDONLY|local.NonBlocking, 0)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxBytes))
	pid, _ := strconv.Atoi(string(bytes.TrimSpace(content)))
	return pid, err
}

// removePIDFile leaves a file that another daemon has written in the meantime.
func removePIDFile(path string, pid int) {
	if named, _ := readPID(path); named == pid {
		_ = os.Remove(path) // awn removes it too, and may have been first.
	}
}

// startGuard returns the guard's input, which the system closes however this process ends.
func startGuard(path string) (io.Closer, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	guard := exec.Command(self, "daemon", guardCommandName, path, strconv.Itoa(os.Getpid()))
	local.Detach(guard)
	input, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	go func() { _ = guard.Wait() }() // The guard has nothing to report.
	return input, nil
}

func guardCommand() *cobra.Command {
	command := &cobra.Command{Use: guardCommandName + " PATH PID", Hidden: true, Args: cobra.ExactArgs(2)}
	command.RunE = func(_ *cobra.Command, args []string) error {
		pid, err := cli.ParseInteger(args[1])
		if err != nil {
			return err
		}
		_, _ = io.Copy(io.Discard, os.Stdin) // An error ends the input too.
		removePIDFile(args[0], pid)
		return nil
	}
	return command
}
