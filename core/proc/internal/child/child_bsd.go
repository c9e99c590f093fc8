//go:build unix && !linux && !darwin

package child

import "golang.org/x/sys/unix"

func survivesExec(fd int) bool {
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	return err == nil && flags&unix.FD_CLOEXEC == 0
}

// unblockSignals does nothing here, because Go cannot set a thread's signal mask on these systems without cgo.
func unblockSignals() (restore func()) { return func() {} }
