package child

import (
	"runtime"
	"syscall"

	"github.com/tuiharness/tuiharness/core/proc/internal/libsystem"
)

func survivesExec(fd int) bool {
	flags, err := libsystem.Fcntl(fd, syscall.F_GETFD, 0)
	return err == nil && flags&syscall.FD_CLOEXEC == 0
}

// These are NSIG less one, and SIG_IGN, of XNU's bsd/sys/signal.h.
const (
	lastSignal = 31
	sigIgn     = 1
)

// unblockSignals keeps the goroutine on a thread that blocks no signal, because a child inherits the mask of the
// thread that forks it.
func unblockSignals() (restore func()) {
	runtime.LockOSThread()
	blocked := libsystem.SwapSignalMask(0)
	return func() {
		libsystem.SwapSignalMask(blocked)
		runtime.UnlockOSThread()
	}
}

// SignalAction is the C library's struct sigaction. Its zero value is the default action.
type SignalAction = libsystem.SignalAction

// SwapSignalAction sets a signal's action, unless that is nil, and returns the one it had.
func SwapSignalAction(signal syscall.Signal, action *SignalAction) (old SignalAction) {
	return libsystem.SwapSignalAction(signal, action)
}

// IgnoredSignals returns the signals that this process ignores. A child would ignore them too, even after an exec.
func IgnoredSignals() []syscall.Signal {
	var ignored []syscall.Signal
	for signal := syscall.Signal(1); signal <= lastSignal; signal++ {
		if SwapSignalAction(signal, nil).Handler == sigIgn {
			ignored = append(ignored, signal)
		}
	}
	return ignored
}
