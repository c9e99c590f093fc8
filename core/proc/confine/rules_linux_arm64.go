package confine

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// arm64 has never had the older forms of the calls.
var (
	oldIgnoredCalls    []uint32
	oldTruncationRules []rule
)
