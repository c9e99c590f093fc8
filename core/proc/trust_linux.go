package proc

import (
	"bytes"
	"errors"
	"runtime"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

func hasProcfs() bool { return unix.Access(procfs.Root+"/self/stat", unix.R_OK) == nil }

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

// Warning implements warner.
func (linuxBackend) Warning() string {
	switch {
	case !hasProcfs():
		return "there is no /proc, so each input waits until the screen has been still for 300 ms"
	case !showsSystemCalls():
		return "this sandbox or emulator does not show the timers of a program, so each input takes at least 255 ms"
	default:
		return ""
	}
}
