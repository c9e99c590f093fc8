package proc

import (
	"time"

	"golang.org/x/sys/unix"
)

// Newer architectures have only pselect6, ppoll and epoll_pwait in place of these calls.
func init() {
	sleepDecoders[unix.SYS_SELECT] = systemCall.plainSelect
	sleepDecoders[unix.SYS_POLL] = systemCall.poll
	sleepDecoders[unix.SYS_EPOLL_WAIT] = systemCall.epollWait
	inputDecoders[unix.SYS_SELECT] = systemCall.selectedDescriptors
	inputDecoders[unix.SYS_POLL] = systemCall.polledDescriptors
	inputDecoders[unix.SYS_EPOLL_WAIT] = systemCall.epollDescriptors
}

// plainSelect decodes select(nfds, readfds, writefds, exceptfds, timeout), whose timeout is a timeval.
func (c systemCall) plainSelect() sleep { return c.selectIn(time.Microsecond) }

// poll decodes poll(fds, nfds, milliseconds).
func (c systemCall) poll() sleep {
	s := millisecondTimeout(c.args[2])
	s.reading = c.args[1] > 0
	return s
}
