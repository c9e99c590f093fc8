package proc

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"regexp"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// sleep is what a sleeping thread waits for.
type sleep struct {
	// woken says that the thread is running again.
	woken bool
	// opaque says that what it waits for cannot be read.
	opaque bool
	// reading says that input on the terminal may wake it.
	reading bool
	// needsInput says that nothing but input on the terminal will wake it.
	needsInput bool
	// needsChild says that nothing but a child process will wake it.
	needsChild bool
	// timed says that it wakes by itself after timeout.
	timed   bool
	timeout time.Duration
}

// addTo notes the sleep of one thread.
func (s sleep) addTo(activity *Activity, sleeper thread) {
	if s.woken {
		activity.Asleep = false
	}
	if s.opaque || s.timed && !isHousekeeping(sleeper) {
		timer := sleeper.timer(s.timeout)
		timer.Hidden = s.opaque
		timer.Polling = s.reading
		activity.Timers = append(activity.Timers, timer)
	}
}

func (t thread) timer(timeout time.Duration) Timer {
	return Timer{Thread: t.tid, InMainThread: t.tid == t.pid, Timeout: timeout}
}

// housekeepingThread matches the names that HotSpot gives to the threads of its collectors, compilers and monitors.
// They wake several times a second, and run no code of the program.
var housekeepingThread = regexp.MustCompile(
	`^(VM Periodic Tas|VM Thread|Monitor Deflati|Sweeper thread|G1 \w|C[12] CompilerThre|Z(Director|Stat|Uncommitter))`)

func isHousekeeping(sleeper thread) bool {
	if sleeper.tid == sleeper.pid {
		return false
	}
	var buffer [32]byte
	name, _ := procfs.ReadFile(sleeper.dir+"/comm", buffer[:]) // A thread that has ended has no name.
	return housekeepingThread.Match(name)
}

// systemCall is the system call that a thread sleeps in.
type systemCall struct {
	thread thread
	// terminalPath is the path of the program's terminal.
	terminalPath string
	number       int
	args         [6]uint64
	// place is the thread's stack pointer and program counter.
	place Place
}

// sleepDecoders holds a decoder for each system call that waits for input, a child or a timeout. A thread in any
// other call waits for something else. An architecture may add its own calls.
var sleepDecoders = map[int]func(systemCall) sleep{
	unix.SYS_READ:            systemCall.read,
	unix.SYS_READV:           systemCall.read,
	unix.SYS_PSELECT6:        systemCall.pselect,
	unix.SYS_PPOLL:           systemCall.ppoll,
	unix.SYS_EPOLL_PWAIT:     systemCall.epollWait,
	unix.SYS_EPOLL_PWAIT2:    systemCall.epollPwait2,
	unix.SYS_NANOSLEEP:       systemCall.nanosleep,
	unix.SYS_CLOCK_NANOSLEEP: systemCall.clockNanosleep,
	unix.SYS_RT_SIGTIMEDWAIT: systemCall.sigtimedwait,
	unix.SYS_FUTEX:           systemCall.futex,
	unix.SYS_FUTEX_WAITV:     systemCall.futexWaitv,
	unix.SYS_WAIT4:           systemCall.waitForChild,
	unix.SYS_WAITID:          systemCall.waitForChild,
	unix.SYS_RESTART_SYSCALL: systemCall.hiddenTimeout,
	unix.SYS_IO_URING_ENTER:  systemCall.hiddenTimeout,
}

// noCall is the number that /proc gives for a thread that is in no system call.
const noCall = -1

// readSystemCall reads /proc/PID/task/TID/syscall, which needs the permission to trace the process. The file has the
// call's number, its arguments, the stack pointer and the program counter, or the one word "running". status is
// zero if the call could be read.
func readSystemCall(sleeper thread, terminalPath string) (call systemCall, status sleep) {
	var buffer [256]byte
	text, err := procfs.ReadFile(sleeper.dir+"/syscall", buffer[:])
	fields := bytes.Fields(text)
	call = systemCall{thread: sleeper, terminalPath: terminalPath, number: noCall}
	if len(fields) == 1 {
		return call, sleep{woken: true}
	}
	var values [len(call.args) + len(call.place)]uint64
	const is64Bit = strconv.IntSize == 64 // The decoders know only the 64-bit layouts.
	if err != nil || len(fields) <= len(values) || !is64Bit || !showsSystemCalls() {
		return call, sleep{opaque: true}
	}
	for index := range values {
		values[index], err = strconv.ParseUint(string(fields[index+1]), 0, 64)
		if err != nil {
			return call, sleep{opaque: true}
		}
	}
	// A 32-bit program has other numbers and layouts. A 64-bit one has its stack or its code above 4 GiB.
	if max(values[len(values)-2], values[len(values)-1]) <= math.MaxUint32 {
		return call, sleep{opaque: true}
	}
	call.number = procfs.Atoi(fields[0])
	copy(call.args[:], values[:])
	copy(call.place[:], values[len(call.args):])
	return call, sleep{}
}

func (c systemCall) sleep() sleep {
	decode, ok := sleepDecoders[c.number]
	if !ok {
		return sleep{}
	}
	return decode(c)
}

// readMemory fills buffer from an address in the thread's memory, and reports whether it could.
func (c systemCall) readMemory(address uint64, buffer []byte) bool {
	if address == 0 || len(buffer) == 0 {
		return false
	}
	local := []unix.Iovec{{Base: &buffer[0]}}
	local[0].SetLen(len(buffer))
	remote := []unix.RemoteIovec{{Base: uintptr(address), Len: len(buffer)}}
	_, err := unix.ProcessVMReadv(c.thread.tid, local, remote, 0)
	return err == nil
}

// read decodes read(fd, ...) and readv(fd, ...).
func (c systemCall) read() sleep {
	fromTerminal := c.isTerminal(c.args[0])
	return sleep{reading: fromTerminal, needsInput: fromTerminal}
}

// pselect decodes pselect6(nfds, readfds, writefds, exceptfds, timeout, ...).
func (c systemCall) pselect() sleep { return c.selectIn(time.Nanosecond) }

// selectIn decodes a select whose timeout has the given unit for the fraction of a second.
func (c systemCall) selectIn(unit time.Duration) sleep {
	descriptors, timeout := c.args[0], c.args[4]
	s := c.relativeTimeout(timeout, unit)
	s.reading = descriptors > 0
	// This is how readline waits for a key: on descriptor 0 alone, and without a timeout.
	s.needsInput = descriptors == 1 && timeout == 0 && c.isTerminal(0)
	return s
}

// ppoll decodes ppoll(fds, nfds, timeout, ...).
func (c systemCall) ppoll() sleep {
	s := c.relativeTimeout(c.args[2], time.Nanosecond)
	s.reading = c.args[1] > 0
	return s
}

// epollWait decodes epoll_wait(epfd, events, maxevents, milliseconds) and epoll_pwait.
func (c systemCall) epollWait() sleep {
	s := millisecondTimeout(c.args[3])
	s.reading = true
	return s
}

// epollPwait2 decodes epoll_pwait2(epfd, events, maxevents, timeout, ...).
func (c systemCall) epollPwait2() sleep {
	s := c.relativeTimeout(c.args[3], time.Nanosecond)
	s.reading = true
	return s
}

// nanosleep decodes nanosleep(duration, ...).
func (c systemCall) nanosleep() sleep { return c.relativeTimeout(c.args[0], time.Nanosecond) }

// clockNanosleep decodes clock_nanosleep(clock, flags, time, ...).
func (c systemCall) clockNanosleep() sleep {
	if c.args[1]&unix.TIMER_ABSTIME != 0 {
		return c.absoluteTimeout(c.args[2], int32(c.args[0]))
	}
	return c.relativeTimeout(c.args[2], time.Nanosecond)
}

// sigtimedwait decodes rt_sigtimedwait(set, info, timeout, ...).
func (c systemCall) sigtimedwait() sleep { return c.relativeTimeout(c.args[2], time.Nanosecond) }

// The operations and flags of futex(2).
const (
	futexWait          = 0
	futexWaitBitset    = 9
	futexPrivateFlag   = 128
	futexClockRealtime = 256
)

// futex decodes futex(address, operation, value, timeout, ...).
func (c systemCall) futex() sleep {
	operation, timeout := uint32(c.args[1]), c.args[3]
	switch operation &^ (futexPrivateFlag | futexClockRealtime) {
	case futexWait:
		return c.relativeTimeout(timeout, time.Nanosecond)
	case futexWaitBitset:
		if operation&futexClockRealtime != 0 {
			return c.absoluteTimeout(timeout, unix.CLOCK_REALTIME)
		}
		return c.absoluteTimeout(timeout, unix.CLOCK_MONOTONIC)
	default:
		return sleep{}
	}
}

// futexWaitv decodes futex_waitv(waiters, count, flags, timeout, clock).
func (c systemCall) futexWaitv() sleep { return c.absoluteTimeout(c.args[3], int32(c.args[4])) }

func (systemCall) waitForChild() sleep { return sleep{needsChild: true} }

// hiddenTimeout stands for the calls that keep their timeouts where /proc does not show them.
func (systemCall) hiddenTimeout() sleep { return sleep{opaque: true} }

func (c systemCall) isTerminal(fd uint64) bool {
	target := c.targetOf(fd)
	return target == c.terminalPath || target == "/dev/tty"
}

// targetOf returns what a descriptor is open on, as proc_pid_fd(5) names it, or "" if it has been closed.
func (c systemCall) targetOf(fd uint64) string {
	target, _ := os.Readlink(c.thread.dir + "/fd/" + strconv.Itoa(int(int32(fd))))
	return target
}

// millisecondTimeout decodes a timeout that is a C int, where a negative one means none.
func millisecondTimeout(arg uint64) sleep {
	milliseconds := int32(arg)
	return sleep{timed: milliseconds >= 0, timeout: time.Duration(milliseconds) * time.Millisecond}
}

// foreverSeconds is a timeout that is as good as none. Much more would overflow a Duration.
const foreverSeconds = 1 << 32

// relativeTimeout reads the timespec or timeval at an address in the thread's memory. A null pointer means that
// there is no timeout. unit is that of the second field, the fraction of a second.
func (c systemCall) relativeTimeout(address uint64, unit time.Duration) sleep {
	if address == 0 {
		return sleep{}
	}
	var value [16]byte
	if !c.readMemory(address, value[:]) {
		return sleep{opaque: true}
	}
	seconds := binary.NativeEndian.Uint64(value[:8])
	fraction := binary.NativeEndian.Uint64(value[8:])
	if seconds >= foreverSeconds {
		return sleep{}
	}
	return sleep{timed: true, timeout: time.Duration(seconds)*time.Second + time.Duration(fraction)*unit}
}

// absoluteTimeout reads a timespec that is a reading of a clock, and returns the time that is left until then.
func (c systemCall) absoluteTimeout(address uint64, clock int32) sleep {
	s := c.relativeTimeout(address, time.Nanosecond)
	if !s.timed {
		return s
	}
	var now unix.Timespec
	if err := unix.ClockGettime(clock, &now); err != nil {
		return sleep{opaque: true}
	}
	s.timeout = max(0, s.timeout-time.Duration(now.Nano()))
	return s
}
