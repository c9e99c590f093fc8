package child

import (
	"runtime"
	"syscall"
	"unsafe"
)

func survivesExec(fd int) bool {
	flags, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), syscall.F_GETFD, 0)
	return errno == 0 && flags&syscall.FD_CLOEXEC == 0
}

const (
	lastSignal  = 64
	sigsetBytes = lastSignal / 8
	// sigSetmask is SIG_SETMASK, and sigIgn is SIG_IGN.
	sigSetmask = 2
	sigIgn     = 1
)

// unblockSignals keeps the goroutine on a thread that blocks no signal, because a child inherits the mask of the
// thread that forks it.
func unblockSignals() (restore func()) {
	runtime.LockOSThread()
	blocked := swapSignalMask(0)
	return func() {
		swapSignalMask(blocked)
		runtime.UnlockOSThread()
	}
}

func swapSignalMask(mask uint64) (old uint64) {
	// The call fails only for invalid arguments.
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK,
		sigSetmask, uintptr(unsafe.Pointer(&mask)), uintptr(unsafe.Pointer(&old)), sigsetBytes, 0, 0)
	return old
}

// SignalAction is the kernel's struct sigaction. Its zero value is the default action.
type SignalAction struct {
	handler uintptr
	_       [4]uintptr
}

// SwapSignalAction sets a signal's action, unless that is nil, and returns the one it had.
func SwapSignalAction(signal syscall.Signal, action *SignalAction) (old SignalAction) {
	// The call fails only for the signals whose action cannot be changed.
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION,
		uintptr(signal), uintptr(unsafe.Pointer(action)), uintptr(unsafe.Pointer(&old)), sigsetBytes, 0, 0)
	return old
}

// IgnoredSignals returns the signals that this process ignores. A child would ignore them too, even after an exec.
func IgnoredSignals() []syscall.Signal {
	var ignored []syscall.Signal
	for signal := syscall.Signal(1); signal <= lastSignal; signal++ {
		if SwapSignalAction(signal, nil).handler == sigIgn {
			ignored = append(ignored, signal)
		}
	}
	return ignored
}
