//go:build !fakexnu

package keeper

import (
	"syscall"
	"unsafe"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// startProgram starts the program as the foreground job of the keeper's session.
func startProgram(program child.Program) (pid int, err error) {
	adoptOrphans()
	if err := controlTerminal(syscall.TIOCSCTTY); err != nil {
		return 0, err
	}
	return program.StartAsJob(TerminalFd)
}

// keep returns when no descendant is left.
func keep(program, hostPid int) {
	go func() {
		awaitHost(hostPid)
		killDescendants()
	}()
	go func() {
		awaitSignal()
		killDescendants()
	}()
	reapDescendants(program)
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

// killDescendants never returns, because a process may fork while the list is made. Only reapDescendants can tell
// that none has slipped through.
func killDescendants() {
	var withoutProcfs childSearch
	for pause := int64(firstKillPause); ; pause = min(2*pause, longestKillPause) {
		descendants := procfs.Descendants(syscall.Getpid())
		if len(descendants) == 0 {
			descendants = withoutProcfs.next()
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

func send(report Report) {
	_ = syscall.Sendto(SocketFd, report.encode(), syscall.MSG_NOSIGNAL, nil) // A dead host needs no report.
}
