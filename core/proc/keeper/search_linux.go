//go:build !fakexnu

package keeper

import (
	"syscall"
	"unsafe"
)

// childSearch finds the keeper's children where /proc does not show them, by asking waitid(2) about one pid after
// another. Killing a child makes its own children the keeper's, so rounds of that reach every descendant.
type childSearch struct {
	// width is how many pids are tried after the keeper's own, and as many from 1, where pids start again.
	width int
}

const (
	firstSearchWidth = 1 << 10
	// pidLimit is PID_MAX_LIMIT in proc(5).
	pidLimit = 1 << 22
)

// next returns the children that one round finds. After a round that finds none, the next one looks further. The
// first only starts the search, since the keeper usually ends before a second, when it has no child left.
func (s *childSearch) next() []int {
	own := syscall.Getpid()
	children := childrenBetween(own+1, min(own+s.width, pidLimit))
	children = append(children, childrenBetween(1, min(s.width, own))...)
	if len(children) == 0 {
		s.width = min(max(4*s.width, firstSearchWidth), pidLimit)
	}
	return children
}

func childrenBetween(first, last int) []int {
	const byPid = 1 // P_PID
	const onlyAsk = syscall.WEXITED | syscall.WNOHANG | syscall.WNOWAIT
	var children []int
	var info [128]byte // siginfo_t
	for pid := first; pid <= last; pid++ {
		_, _, errno := syscall.RawSyscall6(syscall.SYS_WAITID,
			byPid, uintptr(pid), uintptr(unsafe.Pointer(&info)), onlyAsk, 0, 0)
		if errno == 0 {
			children = append(children, pid)
		}
	}
	return children
}
