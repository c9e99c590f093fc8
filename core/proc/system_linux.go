package proc

import (
	"golang.org/x/sys/unix"
)

// This file has what the code for all Unix systems needs to know of Linux. system_bsd.go has it for the others.

const (
	getTermios   = unix.TCGETS
	setTermios   = unix.TCSETS
	eraseUTF8    = unix.IUTF8
	maxLineBytes = 4095

	// noPTYLeft is the error of opening one PTY too many. The settings are those that raise the system's limits.
	noPTYLeft        = unix.ENOSPC
	ptyLimitSetting  = "kernel.pty.max"
	fileLimitSetting = "fs.file-max"
)

// InputPending uses poll(2) because input reaches the slave's queue asynchronously. Unlike TIOCINQ, poll waits for
// that. A terminal that cannot be asked is closed, and has no input.
func (t *ptyTerminal) InputPending() bool {
	pending := false
	_ = withDescriptor(t.slave, func(fd int) error {
		watched := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
		_, err := retryInterrupted(func() (int, error) { return unix.Poll(watched, 0) })
		pending = watched[0].Revents&unix.POLLIN != 0
		return err
	})
	return pending
}
