package keeper

import (
	"errors"
	"syscall"
	"unsafe"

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

// run is the keeper's whole life. It starts the program, and returns when no descendant is left.
func run(protocol string, hostPid int) (exitCode int) {
	if protocol != Protocol || hostPid == 0 {
		return exitBadArguments
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		catchSignal(uint32(signal))
	}
	pid, err := startProgram()
	if err != nil {
		send(Report{Kind: Failed, Value: uint32(errnoOf(err))})
		return exitNotStarted
	}
	send(Report{Kind: Started, Value: uint32(pid)})

	go func() {
		awaitHost(hostPid)
		killDescendants()
	}()
	go func() {
		nextSignal()
		killDescendants()
	}()
	reapDescendants(pid)
	send(Report{Kind: Gone})
	return exitDone
}

func errnoOf(err error) syscall.Errno {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return syscall.EIO
}

// startProgram drops what the keeper has inherited from the host, and starts the program that the host sends.
func startProgram() (pid int, err error) {
	syscall.CloseOnExec(SocketFd)
	syscall.CloseOnExec(TerminalFd)
	for _, fd := range child.InheritableFiles() {
		syscall.Close(fd) // Otherwise the keeper would hold the host's pipes open.
	}
	for _, signal := range child.IgnoredSignals() {
		child.SwapSignalAction(signal, &child.SignalAction{})
	}
	adoptOrphans()
	program, err := readProgram(readSocket)
	if err != nil {
		return 0, err
	}
	if err := controlTerminal(syscall.TIOCSCTTY); err != nil {
		return 0, err
	}
	return program.StartAsJob(TerminalFd)
}

// controlTerminal makes a request of ioctl_tty(2) that takes no argument.
func controlTerminal(request uintptr) error {
	if _, _, errno := syscall.RawSyscall(syscall.SYS_IOCTL, TerminalFd, request, 0); errno != 0 {
		return errno
	}
	return nil
}

// releaseTerminal has the effect that the exit of a session's leader has: the foreground job gets SIGHUP, and the
// session loses its terminal. The keeper then gets no SIGHUP of its own when the host closes that terminal.
func releaseTerminal() {
	_ = controlTerminal(syscall.TIOCNOTTY) // It fails if the terminal has been hung up or taken by another session.
	syscall.Close(TerminalFd)
}

// adoptOrphans makes the keeper the parent of every descendant that loses its own. Older versions of qemu-user refuse
// that, and programs still run there.
func adoptOrphans() {
	const setChildSubreaper = 36 // PR_SET_CHILD_SUBREAPER in prctl(2)
	_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, setChildSubreaper, 1, 0)
}

// reapDescendants reports the program's stops and its exit, and returns when the keeper has no child left.
func reapDescendants(program int) {
	for {
		pid, status, err := child.AwaitAny()
		if err != nil {
			return
		}
		if pid != program {
			continue
		}
		if status.Stopped() {
			send(Report{Kind: Stopped})
			continue
		}
		releaseTerminal()
		send(Report{Kind: Exited, Value: uint32(status)})
	}
}

// The pauses between two rounds of killing, in nanoseconds.
const (
	firstKillPause   = 1_000_000
	longestKillPause = 50_000_000
)

// killDescendants never returns, because a process may fork while the list is made. Only reapDescendants can tell
// that none has slipped through.
func killDescendants() {
	var blind childSearch
	for pause := int64(firstKillPause); ; pause = min(2*pause, longestKillPause) {
		descendants := procfs.Descendants(syscall.Getpid())
		if len(descendants) == 0 {
			descendants = blind.next()
		}
		for _, pid := range descendants {
			_ = syscall.Kill(pid, syscall.SIGKILL) // It may have ended meanwhile.
		}
		sleep(pause)
	}
}

// pollFd is the kernel's struct pollfd.
type pollFd struct {
	fd     int32
	events int16
	_      int16
}

// awaitHost returns when the host shuts the socket or dies. The socket alone would miss the death of a host whose
// forked child still holds it.
func awaitHost(hostPid int) {
	const (
		pollIn       = 1   // POLLIN in poll(2)
		sysPidfdOpen = 434 // pidfd_open(2), since Linux 5.3
	)
	watched := []pollFd{{fd: SocketFd, events: pollIn}}
	if pidfd, _, errno := syscall.RawSyscall(sysPidfdOpen, uintptr(hostPid), 0, 0); errno == 0 {
		watched = append(watched, pollFd{fd: int32(pidfd), events: pollIn})
	}
	for syscall.Getppid() == hostPid {
		_, _, errno := syscall.Syscall6(syscall.SYS_PPOLL,
			uintptr(unsafe.Pointer(&watched[0])), uintptr(len(watched)), 0, 0, 0, 0)
		if errno != syscall.EINTR {
			return
		}
	}
}

func readSocket(buffer []byte) (int, error) { return syscall.Read(SocketFd, buffer) }

func send(report Report) {
	_ = syscall.Sendto(SocketFd, report.encode(), syscall.MSG_NOSIGNAL, nil) // A dead host needs no report.
}
