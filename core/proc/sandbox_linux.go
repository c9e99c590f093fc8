package proc

import (
	"bytes"
	"errors"
	"runtime"
	"strconv"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

var hasProcfs = sync.OnceValue(func() bool { return unix.Access(procfs.Root+"/self/stat", unix.R_OK) == nil })

// showsSystemCalls reports whether /proc gives system calls in the numbers that this program knows. gVisor gives
// none, and an emulator such as qemu-user or Rosetta lets those of the real machine through. A thread that reads
// its own entry must find that very read in it.
var showsSystemCalls = sync.OnceValue(func() bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var buffer [256]byte
	text, err := procfs.ReadFile(procfs.Root+"/self/task/"+strconv.Itoa(unix.Gettid())+"/syscall", buffer[:])
	if errors.Is(err, unix.EACCES) {
		return true // This process is not dumpable, which says nothing about the programs that it starts.
	}
	return err == nil && bytes.HasPrefix(text, []byte(strconv.Itoa(unix.SYS_READ)+" "))
})

// adoptsOrphans is false under older versions of gVisor and qemu-user, which lack PR_SET_CHILD_SUBREAPER.
var adoptsOrphans = sync.OnceValue(func() bool {
	var isSubreaper int32
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_GET_CHILD_SUBREAPER, uintptr(unsafe.Pointer(&isSubreaper)), 0)
	return errno == 0
})

// Warning implements warner.
func (linuxBackend) Warning() string {
	switch {
	case !hasProcfs():
		return "there is no /proc, so each input waits until the screen has been still for 300 ms"
	case !showsSystemCalls() && !adoptsOrphans():
		return "this sandbox or emulator hides a program's timers, so each input takes 255 ms, " +
			"and an orphan survives if this process is killed"
	case !showsSystemCalls():
		return "this sandbox or emulator hides a program's timers, so each input takes 255 ms"
	default:
		return ""
	}
}

// sandboxedTerminal sends the SIGWINCH that gVisor leaves out. gVisor does not name the foreground job either, so
// every process gets it. Where the system sends one too, the second does no harm.
type sandboxedTerminal struct {
	Terminal
	tree Tree
}

func (t sandboxedTerminal) Resize(cols, rows int) error {
	if err := t.Terminal.Resize(cols, rows); err != nil {
		return err
	}
	sendSignal(unix.SIGWINCH, t.tree.Members()...)
	return nil
}
