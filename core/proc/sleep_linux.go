package proc

import (
	"bytes"
	"encoding/binary"
	"os"
	"strconv"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sleep is what a sleeping thread waits for.
type sleep struct {
	running, opaque bool
	// reading says that input on the terminal may be what wakes it.
	reading bool
	// needsInput says that nothing else will, and forChild that only a child process will.
	needsInput, forChild bool
	timed                bool
	timeout              time.Duration
}

// call is a system call in progress.
type call struct {
	thread
	terminal string
	args     [6]uint64
}

// sleepers decodes the system calls that take a timeout. Each architecture adds its own.
var sleepers = map[int]func(call) sleep{
	unix.SYS_PSELECT6:        func(c call) sleep { return c.selecting(time.Nanosecond) },
	unix.SYS_PPOLL:           func(c call) sleep { return c.relative(2, time.Nanosecond).polling(c.args[1]) },
	unix.SYS_EPOLL_PWAIT:     func(c call) sleep { return c.milliseconds(3).polling(1) },
	unix.SYS_EPOLL_PWAIT2:    func(c call) sleep { return c.relative(3, time.Nanosecond).polling(1) },
	unix.SYS_NANOSLEEP:       func(c call) sleep { return c.relative(0, time.Nanosecond) },
	unix.SYS_RT_SIGTIMEDWAIT: func(c call) sleep { return c.relative(2, time.Nanosecond) },
	unix.SYS_CLOCK_NANOSLEEP: call.clockNanosleep,
	unix.SYS_FUTEX:           call.futex,
	unix.SYS_FUTEX_WAITV:     func(c call) sleep { return c.absolute(3, int32(c.args[4])) },
	unix.SYS_WAIT4:           func(call) sleep { return sleep{forChild: true} },
	unix.SYS_WAITID:          func(call) sleep { return sleep{forChild: true} },
	// These keep their timeouts where /proc does not show them.
	unix.SYS_RESTART_SYSCALL: func(call) sleep { return sleep{opaque: true} },
	unix.SYS_IO_URING_ENTER:  func(call) sleep { return sleep{opaque: true} },
}

// readSleep reads /proc/PID/task/TID/syscall, which needs the permission to trace the process.
func readSleep(t thread, terminal string) sleep {
	var buffer [256]byte
	text, err := readProc(t.dir+"/syscall", buffer[:])
	fields := bytes.Fields(text)
	c := call{thread: t, terminal: terminal}
	switch {
	case len(fields) == 1: // "running"
		return sleep{running: true}
	case err != nil || len(fields) <= len(c.args) || strconv.IntSize != 64: // the layouts below are 64-bit
		return sleep{opaque: true}
	}
	for index := range c.args {
		if c.args[index], err = strconv.ParseUint(string(fields[index+1]), 0, 64); err != nil {
			return sleep{opaque: true}
		}
	}
	id := number(fields[0])
	if id == unix.SYS_READ || id == unix.SYS_READV {
		reading := c.isTerminal(c.args[0])
		return sleep{reading: reading, needsInput: reading}
	}
	if decode, ok := sleepers[id]; ok {
		return decode(c)
	}
	return sleep{}
}

func (c call) isTerminal(descriptor uint64) bool {
	file, _ := os.Readlink(c.dir + "/fd/" + strconv.Itoa(int(descriptor))) // closed meanwhile, it is not the terminal
	return file == c.terminal || file == "/dev/tty"
}

// selecting decodes select(2), with which readline waits for descriptor 0 alone.
func (c call) selecting(unit time.Duration) sleep {
	s := c.relative(4, unit).polling(c.args[0])
	s.needsInput = c.args[0] == 1 && c.args[4] == 0 && c.isTerminal(0)
	return s
}

func (s sleep) polling(descriptors uint64) sleep {
	s.reading = descriptors > 0
	return s
}

func (c call) milliseconds(arg int) sleep {
	timeout := int32(c.args[arg])
	return sleep{timed: timeout >= 0, timeout: time.Duration(timeout) * time.Millisecond}
}

// relative reads the timespec or timeval that an argument points to. unit is that of its second field.
func (c call) relative(arg int, unit time.Duration) sleep {
	if c.args[arg] == 0 {
		return sleep{}
	}
	var value [16]byte
	local := []unix.Iovec{{Base: unsafe.SliceData(value[:])}}
	local[0].SetLen(len(value))
	if _, err := unix.ProcessVMReadv(c.tid, local, []unix.RemoteIovec{{Base: uintptr(c.args[arg]), Len: len(value)}}, 0); err != nil {
		return sleep{opaque: true}
	}
	const forever = 1 << 32 // seconds; more would overflow a Duration
	seconds, fraction := binary.NativeEndian.Uint64(value[:8]), binary.NativeEndian.Uint64(value[8:])
	return sleep{timed: seconds < forever, timeout: time.Duration(seconds)*time.Second + time.Duration(fraction)*unit}
}

func (c call) absolute(arg int, clock int32) sleep {
	result := c.relative(arg, time.Nanosecond)
	var now unix.Timespec
	if result.timed && unix.ClockGettime(clock, &now) != nil {
		return sleep{opaque: true}
	}
	result.timeout = max(0, result.timeout-time.Duration(now.Nano()))
	return result
}

func (c call) clockNanosleep() sleep {
	if c.args[1]&unix.TIMER_ABSTIME != 0 {
		return c.absolute(2, int32(c.args[0]))
	}
	return c.relative(2, time.Nanosecond)
}

func (c call) futex() sleep {
	const wait, waitBitset, privateFlag, realtimeFlag = 0, 9, 128, 256 // futex(2)
	operation := uint32(c.args[1])
	switch operation &^ (privateFlag | realtimeFlag) {
	case wait:
		return c.relative(3, time.Nanosecond)
	case waitBitset:
		if operation&realtimeFlag != 0 {
			return c.absolute(3, unix.CLOCK_REALTIME)
		}
		return c.absolute(3, unix.CLOCK_MONOTONIC)
	}
	return sleep{}
}
