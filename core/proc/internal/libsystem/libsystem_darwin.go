// Package libsystem calls the functions of macOS's C library that package syscall lacks. It does so in the way of
// package syscall itself, which works both with cgo and without. Apple keeps only that library stable, and not the
// numbers of system calls.
//
// The keeper uses this package, so it imports only what package keeper may.
package libsystem

import (
	"syscall"
	"unsafe"
)

//go:cgo_import_dynamic tuiharness_proc_listpids proc_listpids "/usr/lib/libSystem.B.dylib"
//go:cgo_import_dynamic tuiharness_proc_pidinfo proc_pidinfo "/usr/lib/libSystem.B.dylib"
//go:cgo_import_dynamic tuiharness_pthread_sigmask pthread_sigmask "/usr/lib/libSystem.B.dylib"
//go:cgo_import_dynamic tuiharness_sigaction sigaction "/usr/lib/libSystem.B.dylib"

// The assembly file sets these to the addresses of the functions.
var (
	procListpids   uintptr
	procPidinfo    uintptr
	pthreadSigmask uintptr
	sigaction      uintptr
)

// call runs a C function. Having no body, it keeps the memory of a pointer among its arguments in place.
//
//go:linkname call syscall.syscall6
func call(function, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err syscall.Errno)

// Fcntl is fcntl(2).
//
//go:linkname Fcntl syscall.fcntl
func Fcntl(fd, command, argument int) (int, error)

// Ioctl is ioctl(2).
//
//go:linkname Ioctl syscall.ioctlPtr
func Ioctl(fd int, request uint, argument unsafe.Pointer) error

// Sysctl is sysctl(3).
//
//go:linkname Sysctl syscall.sysctl
func Sysctl(name []int32, old *byte, oldSize *uintptr, value *byte, valueSize uintptr) error

// ProcListpids is proc_listpids of libproc.h. It returns a number of bytes, which is 0 after a failure.
func ProcListpids(kind, value int, pids []int32) int {
	size := uintptr(len(pids)) * unsafe.Sizeof(int32(0))
	filled, _, _ := call(procListpids,
		uintptr(kind), uintptr(value), uintptr(unsafe.Pointer(unsafe.SliceData(pids))), size, 0, 0)
	return max(0, int(int32(filled)))
}

// ProcPidinfo is proc_pidinfo of libproc.h. It reports whether the kernel has filled in the whole structure.
func ProcPidinfo[Info any](pid, flavor int, argument uint64, info *Info) bool {
	return procPidinfoAt(pid, flavor, argument, unsafe.Pointer(info), unsafe.Sizeof(*info))
}

func procPidinfoAt(pid, flavor int, argument uint64, info unsafe.Pointer, size uintptr) bool {
	filled, _, _ := call(procPidinfo, uintptr(pid), uintptr(flavor), uintptr(argument), uintptr(info), size, 0)
	return int32(filled) == int32(size)
}

// SwapSignalMask sets the signals that this thread blocks, and returns those that it blocked before.
func SwapSignalMask(mask uint32) (old uint32) {
	const setMask = 3 // SIG_SETMASK in bsd/sys/signal.h
	// The call fails only for invalid arguments.
	_, _, _ = call(pthreadSigmask, setMask, uintptr(unsafe.Pointer(&mask)), uintptr(unsafe.Pointer(&old)), 0, 0, 0)
	return old
}

// SignalAction is struct sigaction of bsd/sys/signal.h. Its zero value is the default action.
type SignalAction struct {
	Handler uintptr
	Mask    uint32
	Flags   int32
}

// SwapSignalAction sets a signal's action, unless that is nil, and returns the one it had.
func SwapSignalAction(signal syscall.Signal, action *SignalAction) (old SignalAction) {
	// The call fails only for the signals whose action cannot be changed.
	_, _, _ = call(sigaction, uintptr(signal), uintptr(unsafe.Pointer(action)), uintptr(unsafe.Pointer(&old)), 0, 0, 0)
	return old
}
