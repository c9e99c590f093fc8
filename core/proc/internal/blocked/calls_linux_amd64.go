package blocked

import (
	"time"

	"golang.org/x/sys/unix"
)

// Newer architectures have only pselect6, ppoll and epoll_pwait in place of these calls.
func init() {
	sleepDecoders[unix.SYS_SELECT] = Call.plainSelect
	sleepDecoders[unix.SYS_POLL] = Call.poll
	sleepDecoders[unix.SYS_EPOLL_WAIT] = Call.epollWait
	inputDecoders[unix.SYS_SELECT] = Call.selectedDescriptors
	inputDecoders[unix.SYS_POLL] = Call.polledDescriptors
	inputDecoders[unix.SYS_EPOLL_WAIT] = Call.epollDescriptors
}

// plainSelect decodes select(nfds, readfds, writefds, exceptfds, timeout), whose timeout is a timeval.
func (c Call) plainSelect() Sleep { return c.selectIn(time.Microsecond) }

// poll decodes poll(fds, nfds, milliseconds).
func (c Call) poll() Sleep {
	s := millisecondTimeout(c.args[2])
	s.Reading = c.args[1] > 0
	return s
}
