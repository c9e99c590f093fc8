//go:build unix && !linux

package proc

import (
	"golang.org/x/sys/unix"
)

// This file has what the code for all Unix systems needs to know of macOS and the BSDs. The paths are XNU's.

const (
	getTermios = unix.TIOCGETA
	setTermios = unix.TIOCSETA
	// maxLineBytes leaves room for the line's end in MAX_INPUT, which is 1024 (ttyinput in bsd/kern/tty.c).
	maxLineBytes = 1023

	// noPTYLeft is the error of opening one PTY too many (ptcopen in bsd/kern/tty_dev.c). The settings are those
	// that raise the limits of macOS.
	noPTYLeft        = unix.ENXIO
	ptyLimitSetting  = "kern.tty.ptmx_max"
	fileLimitSetting = "kern.maxfiles"
)

// InputPending asks for a count, since poll(2) of macOS does not promise to work on devices. A write to the master
// puts the input into the queue before it returns (ptcwrite in bsd/kern/tty_dev.c), and in line mode only whole lines
// count (ttnread in bsd/kern/tty.c). A terminal that cannot be asked is closed or revoked, and has no input.
func (t *ptyTerminal) InputPending() bool {
	const countInput = 0x4004667f // FIONREAD in bsd/sys/filio.h
	count := 0
	_ = withDescriptor(t.slave, func(fd int) (err error) {
		count, err = unix.IoctlGetInt(fd, countInput)
		return err
	})
	return count > 0
}
