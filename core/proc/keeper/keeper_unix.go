//go:build linux || darwin

package keeper

import (
	"errors"
	"syscall"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// HostEnvironment is the environment that this process had when it started.
var HostEnvironment = syscall.Environ()

func init() {
	args := arguments()
	if len(args) == 3 && args[0] == Name {
		syscall.Exit(run(args[1], procfs.Atoi(args[2])))
	}
}

// The keeper's exit codes.
const (
	exitDone = iota
	exitNotStarted
	exitBadArguments
)

// The pauses between two rounds of killing, in nanoseconds.
const (
	firstKillPause   = 1_000_000
	longestKillPause = 50_000_000
)

// run is the keeper's whole life. It starts the program, and returns when no descendant is left.
func run(protocol string, hostPid int) (exitCode int) {
	if protocol != Protocol || hostPid == 0 {
		return exitBadArguments
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		catchSignal(uint32(signal))
	}
	dropInheritance()
	pid, err := startRequested()
	if err != nil {
		send(Report{Kind: Failed, Value: uint32(errnoOf(err))})
		return exitNotStarted
	}
	send(Report{Kind: Started, Value: uint32(pid)})
	keep(pid, hostPid)
	send(Report{Kind: Gone})
	return exitDone
}

func errnoOf(err error) syscall.Errno {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return syscall.EIO
}

// dropInheritance drops the host's descriptors and ignored signals.
func dropInheritance() {
	syscall.CloseOnExec(SocketFd)
	syscall.CloseOnExec(TerminalFd)
	for _, fd := range child.InheritableFiles() {
		syscall.Close(fd) // Otherwise the keeper would hold the host's pipes open.
	}
	for _, signal := range child.IgnoredSignals() {
		child.SwapSignalAction(signal, &child.SignalAction{})
	}
}

// startRequested starts the program that the host sends.
func startRequested() (pid int, err error) {
	program, err := readProgram(readSocket)
	if err != nil {
		return 0, err
	}
	return startProgram(program)
}

func readSocket(buffer []byte) (int, error) { return syscall.Read(SocketFd, buffer) }

// awaitSignal passes over SIGHUP. As the leader of the session, the keeper gets that when the host closes the terminal,
// which the program or its descendants may outlive.
func awaitSignal() {
	for {
		if syscall.Signal(nextSignal()) != syscall.SIGHUP {
			return
		}
	}
}
