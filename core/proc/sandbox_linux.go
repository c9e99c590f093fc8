package proc

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/blocked"
	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

var hasProcfs = sync.OnceValue(func() bool { return unix.Access(procfs.Root+"/self/stat", unix.R_OK) == nil })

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
	case !blocked.CallsAreShown() && !adoptsOrphans():
		return "this sandbox or emulator hides a program's timers, so each input takes 255 ms, " +
			"and an orphan survives if this process is killed"
	case !blocked.CallsAreShown():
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
