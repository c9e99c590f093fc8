package proc

import (
	"time"

	"golang.org/x/sys/unix"
)

// This file has what the code for all Unix systems needs to know of Linux. system_bsd.go has it for the others.

const (
	getTermios        = unix.TCGETS
	setTermios        = unix.TCSETS
	maxLineBytes      = 4095
	socketCloseOnExec = unix.SOCK_CLOEXEC
)

// AwaitOutput ignores errors, which only end the wait early.
func (t *ptyTerminal) AwaitOutput(limit time.Duration) {
	_ = t.rawMaster.Control(func(fd uintptr) {
		watched := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
		timeout := unix.NsecToTimespec(limit.Nanoseconds())
		_, _ = unix.Ppoll(watched, &timeout, nil)
	})
}
