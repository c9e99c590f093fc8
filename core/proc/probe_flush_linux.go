package proc

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// flushInnerTerminals does nothing unless some process runs in a terminal of the program's making, as under tmux.
func (p *linuxProbe) flushInnerTerminals(samples []sample) {
	isInner := func(current sample) bool { return current.Terminal != 0 && current.Terminal != p.device }
	if !slices.ContainsFunc(samples, isInner) {
		return
	}
	for index, thread := range p.threads {
		if thread.tid == thread.pid && samples[index] != (sample{}) {
			flushPTYs(thread.pid, p.terminal.slave.Name())
		}
	}
}

// flushPTYs delivers what is on its way through the PTYs that a process has besides its session's own. The
// kernel moves such data from a work queue, so every thread may be asleep before it arrives. poll(2) waits for that
// work, which wakes the reader.
func flushPTYs(pid int, outerPath string) {
	dir := procfs.Dir(pid) + "/fd/"
	for _, fd := range procfs.Numbers(dir) {
		target, _ := os.Readlink(dir + strconv.Itoa(fd)) // It may have been closed.
		isPTY := target == "/dev/ptmx" || target == "/dev/tty" || strings.HasPrefix(target, "/dev/pts/")
		if isPTY && target != outerPath {
			withBorrowedDescriptor(pid, fd, pollOnce)
		}
	}
}

func pollOnce(fd int) {
	_, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0) // Only its side effect matters.
}
