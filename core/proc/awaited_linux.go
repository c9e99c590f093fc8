package proc

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// addAwaitedFiles notes the timers and the requests among the descriptors that a sleeping thread waits for.
func (p *linuxProbe) addAwaitedFiles(activity *Activity, call systemCall) {
	decode, ok := inputDecoders[call.number]
	if !ok {
		return
	}
	for _, fd := range decode(call) {
		target := call.targetOf(fd)
		switch {
		case target == "anon_inode:[timerfd]":
			addTimerFile(activity, call.thread, fd)
		case strings.HasPrefix(target, "socket:"):
			p.sockets.addRequest(activity, call.thread.pid, int(fd), target)
		}
	}
}

// timerFileTimes matches the time that a timerfd has left and its interval, as proc_pid_fdinfo(5) has them.
var timerFileTimes = regexp.MustCompile(`it_value: \((\d+), (\d+)\)\s+it_interval: \((\d+), (\d+)\)`)

func addTimerFile(activity *Activity, sleeper thread, fd uint64) {
	info, _ := os.ReadFile(sleeper.dir + "/fdinfo/" + strconv.FormatUint(fd, 10)) // It may have been closed.
	times := timerFileTimes.FindSubmatch(info)
	if times == nil {
		return
	}
	left := durationOf(times[1], times[2])
	if left == 0 { // The timer is not set.
		return
	}
	// A timer that repeats counts with its whole interval, so that the tick of a clock is never a short one.
	timer := sleeper.timer(max(left, durationOf(times[3], times[4])))
	timer.Shared = true
	activity.Timers = append(activity.Timers, timer)
}

func durationOf(seconds, nanoseconds []byte) time.Duration {
	whole := min(int64(procfs.Atoi(seconds)), foreverSeconds)
	return time.Duration(whole)*time.Second + time.Duration(procfs.Atoi(nanoseconds))
}

// withBorrowedDescriptor runs use on a copy of another process's descriptor, and reports whether it could get one.
// pidfd_getfd(2) needs Linux 5.6, and the same permission as reading a system call does.
func withBorrowedDescriptor(pid, fd int, use func(copied int)) bool {
	process, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return false
	}
	defer unix.Close(process)
	copied, err := unix.PidfdGetfd(process, fd, 0)
	if err != nil {
		return false
	}
	defer unix.Close(copied)
	use(copied)
	return true
}

// flushInnerTerminals delivers what is on its way through the PTYs that a process has besides its session's own. The
// kernel moves such data from a work queue, so every thread may be asleep before it arrives. poll(2) waits for that
// work, which wakes the reader.
func flushInnerTerminals(pid int, outerPath string) {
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
