package blocked

import (
	"encoding/binary"
	"time"

	"golang.org/x/sys/unix"
)

// Sleep is what a sleeping thread waits for.
type Sleep struct {
	// Hidden says that it cannot be read.
	Hidden bool
	// Reading says that input on the terminal may wake the thread.
	Reading bool
	// NeedsInput says that nothing but input on the terminal will wake it.
	NeedsInput bool
	// NeedsChild says that nothing but a child process will wake it.
	NeedsChild bool
	// Timed says that it wakes by itself after Timeout.
	Timed   bool
	Timeout time.Duration
}

// Sleep returns what the call waits for.
func (c Call) Sleep() Sleep {
	decode, ok := sleepDecoders[c.number]
	if !ok {
		return Sleep{Hidden: c.IsHidden}
	}
	return decode(c)
}

// sleepDecoders holds a decoder for each system call that waits for input, a child or a timeout. A thread in any
// other call waits for something else. An architecture may add its own calls.
var sleepDecoders = map[int]func(Call) Sleep{
	unix.SYS_READ:            Call.read,
	unix.SYS_READV:           Call.read,
	unix.SYS_PSELECT6:        Call.pselect,
	unix.SYS_PPOLL:           Call.ppoll,
	unix.SYS_EPOLL_PWAIT:     Call.epollWait,
	unix.SYS_EPOLL_PWAIT2:    Call.epollPwait2,
	unix.SYS_NANOSLEEP:       Call.nanosleep,
	unix.SYS_CLOCK_NANOSLEEP: Call.clockNanosleep,
	unix.SYS_RT_SIGTIMEDWAIT: Call.sigtimedwait,
	unix.SYS_FUTEX:           Call.futex,
	unix.SYS_FUTEX_WAITV:     Call.futexWaitv,
	unix.SYS_WAIT4:           Call.waitForChild,
	unix.SYS_WAITID:          Call.waitForChild,
	unix.SYS_RESTART_SYSCALL: Call.hiddenTimeout,
	unix.SYS_IO_URING_ENTER:  Call.hiddenTimeout,
}

// read decodes read(fd, ...) and readv(fd, ...).
func (c Call) read() Sleep {
	fromTerminal := c.IsTerminal(c.args[0])
	return Sleep{Reading: fromTerminal, NeedsInput: fromTerminal}
}

// pselect decodes pselect6(nfds, readfds, writefds, exceptfds, timeout, ...).
func (c Call) pselect() Sleep { return c.selectIn(time.Nanosecond) }

// selectIn decodes a select whose timeout has the given unit for the fraction of a second.
func (c Call) selectIn(unit time.Duration) Sleep {
	descriptors, timeout := c.args[0], c.args[4]
	s := c.relativeTimeout(timeout, unit)
	s.Reading = descriptors > 0
	// This is how readline waits for a key: on descriptor 0 alone, and without a timeout.
	s.NeedsInput = descriptors == 1 && timeout == 0 && c.IsTerminal(0)
	return s
}

// ppoll decodes ppoll(fds, nfds, timeout, ...).
func (c Call) ppoll() Sleep {
	s := c.relativeTimeout(c.args[2], time.Nanosecond)
	s.Reading = c.args[1] > 0
	return s
}

// epollWait decodes epoll_wait(epfd, events, maxevents, milliseconds) and epoll_pwait.
func (c Call) epollWait() Sleep {
	s := millisecondTimeout(c.args[3])
	s.Reading = true
	return s
}

// epollPwait2 decodes epoll_pwait2(epfd, events, maxevents, timeout, ...).
func (c Call) epollPwait2() Sleep {
	s := c.relativeTimeout(c.args[3], time.Nanosecond)
	s.Reading = true
	return s
}

// nanosleep decodes nanosleep(duration, ...).
func (c Call) nanosleep() Sleep { return c.relativeTimeout(c.args[0], time.Nanosecond) }

// clockNanosleep decodes clock_nanosleep(clock, flags, time, ...).
func (c Call) clockNanosleep() Sleep {
	if c.args[1]&unix.TIMER_ABSTIME != 0 {
		return c.absoluteTimeout(c.args[2], int32(c.args[0]))
	}
	return c.relativeTimeout(c.args[2], time.Nanosecond)
}

// sigtimedwait decodes rt_sigtimedwait(set, info, timeout, ...).
func (c Call) sigtimedwait() Sleep { return c.relativeTimeout(c.args[2], time.Nanosecond) }

// The operations and flags of futex(2).
const (
	futexWait          = 0
	futexWaitBitset    = 9
	futexPrivateFlag   = 128
	futexClockRealtime = 256
)

// futex decodes futex(address, operation, value, timeout, ...).
func (c Call) futex() Sleep {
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
		return Sleep{}
	}
}

// futexWaitv decodes futex_waitv(waiters, count, flags, timeout, clock).
func (c Call) futexWaitv() Sleep { return c.absoluteTimeout(c.args[3], int32(c.args[4])) }

func (Call) waitForChild() Sleep { return Sleep{NeedsChild: true} }

// hiddenTimeout stands for the calls that keep their timeouts where /proc does not show them.
func (Call) hiddenTimeout() Sleep { return Sleep{Hidden: true} }

// millisecondTimeout decodes a timeout that is a C int, where a negative one means none.
func millisecondTimeout(arg uint64) Sleep {
	milliseconds := int32(arg)
	return Sleep{Timed: milliseconds >= 0, Timeout: time.Duration(milliseconds) * time.Millisecond}
}

// ForeverSeconds is a timeout that is as good as none. Much more would overflow a Duration.
const ForeverSeconds = 1 << 32

// relativeTimeout reads the timespec or timeval at an address in the thread's memory. A null pointer means that
// there is no timeout. unit is that of the second field, the fraction of a second.
func (c Call) relativeTimeout(address uint64, unit time.Duration) Sleep {
	if address == 0 {
		return Sleep{}
	}
	var value [16]byte
	if !c.readMemory(address, value[:]) {
		return Sleep{Hidden: true}
	}
	seconds := binary.NativeEndian.Uint64(value[:8])
	fraction := binary.NativeEndian.Uint64(value[8:])
	if seconds >= ForeverSeconds {
		return Sleep{}
	}
	return Sleep{Timed: true, Timeout: time.Duration(seconds)*time.Second + time.Duration(fraction)*unit}
}

// absoluteTimeout reads a timespec that is a reading of a clock, and returns the time that is left until then.
func (c Call) absoluteTimeout(address uint64, clock int32) Sleep {
	s := c.relativeTimeout(address, time.Nanosecond)
	if !s.Timed {
		return s
	}
	var now unix.Timespec
	if err := unix.ClockGettime(clock, &now); err != nil {
		return Sleep{Hidden: true}
	}
	s.Timeout = max(0, s.Timeout-time.Duration(now.Nano()))
	return s
}
