package local

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// NonBlocking is 0, because Windows has no FIFOs.
const NonBlocking = 0

// Go gives SIGTERM when the console is closed, the user logs off or the system shuts down.
var terminationSignals = []os.Signal{syscall.SIGTERM}

// SameVariable reports whether two names stand for one environment variable. Windows ignores their case.
func SameVariable(name, other string) bool { return strings.EqualFold(name, other) }

// DefaultShell returns the user's shell.
func DefaultShell() string { return cmp.Or(os.Getenv("COMSPEC"), "cmd.exe") }

// StateHome returns the directory in which the user's programs keep their state.
func StateHome() string {
	dir, _ := os.UserCacheDir() // That is %LOCALAPPDATA%. Without it, paths are relative to the working directory.
	return dir
}

// SystemTempDir returns the directory for temporary files where TMPDIR names none.
func SystemTempDir() string { return os.TempDir() }

// LockDir waits for the exclusive lock on a directory. Windows cannot lock one, so the lock is a file in it that
// nobody else can open, and which the system deletes when it is closed.
func LockDir(dir string) (io.Closer, error) {
	const (
		interval = 5 * time.Millisecond
		// deletionLimit bounds the wait while access is denied, as it is to a file that is being deleted.
		deletionLimit = time.Second
	)
	path := filepath.Join(dir, ".tuiharness.lock")
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	for denied := time.Duration(0); ; time.Sleep(interval) {
		handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil,
			windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
		switch {
		case err == nil:
			return os.NewFile(uintptr(handle), path), nil
		case errors.Is(err, windows.ERROR_SHARING_VIOLATION):
			denied = 0
		case errors.Is(err, windows.ERROR_ACCESS_DENIED) && denied < deletionLimit:
			denied += interval
		default:
			return nil, err
		}
	}
}

// TryLock takes the exclusive lock on an open file if it is free. Closing the file releases it. On Windows a lock
// keeps others from the bytes that it covers, so this one covers a byte that no file has.
func TryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	farByte := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	return windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, farByte) == nil
}

// Detach makes a command that has not started yet independent of this process's terminal. It gets a console of its
// own without a window, so that its children open none either.
func Detach(command *exec.Cmd) {
	flags := uint32(windows.CREATE_NO_WINDOW)
	if mayLeaveJob() {
		flags |= windows.CREATE_BREAKAWAY_FROM_JOB
	}
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
}

// mayLeaveJob reports whether this process is in a job that lets children go, as that of an SSH login does. Asking to
// leave any other job makes the start fail.
func mayLeaveJob() bool {
	const ownJob = 0
	var limits windows.JOBOBJECT_BASIC_LIMIT_INFORMATION
	err := windows.QueryInformationJobObject(ownJob, windows.JobObjectBasicLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)), nil)
	return err == nil && limits.LimitFlags&windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK != 0
}

// IsRunning reports whether a process of any user has this pid.
func IsRunning(pid int) bool {
	if pid <= 0 || int64(pid) > math.MaxUint32 {
		return false
	}
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return errors.Is(err, windows.ERROR_ACCESS_DENIED)
	}
	defer windows.CloseHandle(process)
	// A process that has ended keeps its pid while anyone has a handle to it.
	event, err := windows.WaitForSingleObject(process, 0)
	return err != nil || event != windows.WAIT_OBJECT_0
}

// Resizes yields whenever this process's terminal has changed its size, until ctx ends. Windows tells that only to
// whoever reads the keys as records, so the size is polled.
func Resizes(ctx context.Context) <-chan os.Signal {
	const interval = 100 * time.Millisecond
	resized := make(chan os.Signal, 1)
	size := windowSize()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(interval) {
			now := windowSize()
			if now != size && len(resized) == 0 {
				size = now
				resized <- nil
			}
		}
	}()
	return resized
}

func windowSize() windows.Coord {
	var info windows.ConsoleScreenBufferInfo
	_ = windows.GetConsoleScreenBufferInfo(windows.Stdout, &info) // Without a console, the size stays zero.
	return windows.Coord{X: info.Window.Right - info.Window.Left, Y: info.Window.Bottom - info.Window.Top}
}

// EnableEscapes makes the terminal of standard output act on control sequences, until restore is called.
func EnableEscapes() (restore func()) {
	var original uint32
	if err := windows.GetConsoleMode(windows.Stdout, &original); err != nil {
		return func() {} // The output is no console.
	}
	const escapes = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	_ = windows.SetConsoleMode(windows.Stdout, original|escapes) // Only the legacy console refuses.
	return func() { _ = windows.SetConsoleMode(windows.Stdout, original) }
}
