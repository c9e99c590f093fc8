package proc

import (
	"time"

	"golang.org/x/sys/unix"
)

// Newer architectures have only the p-variants of these calls.
func init() {
	sleepers[unix.SYS_SELECT] = func(c call) sleep { return c.selecting(time.Microsecond) }
	sleepers[unix.SYS_POLL] = func(c call) sleep { return c.milliseconds(2).polling(c.args[1]) }
	sleepers[unix.SYS_EPOLL_WAIT] = sleepers[unix.SYS_EPOLL_PWAIT]
}
