package proc

import (
	"errors"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// sessionMembers returns the processes of a terminal session and their descendants. Without /proc it returns the
// leader's process group.
func sessionMembers(leader int) []int {
	all := procfs.Numbers(procfs.Root)
	if len(all) == 0 {
		return leadersGroup(leader)
	}
	var members []int
	for _, pid := range all {
		if session, err := unix.Getsid(pid); err == nil && session == leader {
			members = append(members, pid)
		}
	}
	return append(members, procfs.Descendants(members...)...)
}

// killUntilGone kills members until none is alive, since one may fork while the list is made.
func killUntilGone(members func() []int) {
	killInRounds(func() bool { return killEach(members()) })
}

// killEach reports whether any process that it is allowed to kill has not ended yet.
func killEach(pids []int) (stillAlive bool) {
	for _, pid := range pids {
		if err := unix.Kill(pid, unix.SIGKILL); errors.Is(err, unix.EPERM) {
			continue
		}
		if stat, ok := procfs.ReadStat(procfs.Dir(pid)); ok && !stat.HasEnded() {
			stillAlive = true
		}
	}
	return stillAlive
}
