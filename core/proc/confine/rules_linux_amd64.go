package confine

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_X86_64

// x86-64 still has the older forms of some calls.
var (
	oldIgnoredCalls = []uint32{
		unix.SYS_CHMOD, unix.SYS_CHOWN, unix.SYS_LCHOWN, unix.SYS_UTIME, unix.SYS_UTIMES, unix.SYS_FUTIMESAT,
	}
	oldTruncationRules = []rule{{call: unix.SYS_OPEN, answer: unix.EACCES, only: truncatesWhileReading(1)}}
)
