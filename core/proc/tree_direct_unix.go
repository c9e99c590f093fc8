//go:build unix

package proc

import (
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
	"github.com/tuiharness/tuiharness/core/screen"
)

// directTree is the Tree of a program that is a child of this process, without a keeper. It cannot find a
// descendant that has left both the program's session and its tree, and it cleans nothing up if this process is
// killed.
type directTree struct {
	processGroups
	pid int
	// findSession returns what the system can find of the session that a process leads, as targets for kill(2).
	findSession func(leader int) []int
	// kill kills the processes that members returns.
	kill   func(members func() []int)
	reaped atomic.Bool
}

func (t *directTree) Supervise(exited func(screen.Exit)) {
	_, status, err := child.Reap(t.pid)
	t.reaped.Store(true)
	if err == nil {
		exited(exitOf(status))
	}
}

func (t *directTree) Members() []int {
	// A pid is not reused while its group or session has members. So a new process with the program's pid proves
	// that none of ours is left.
	if t.reaped.Load() && unix.Kill(t.pid, 0) == nil {
		return nil
	}
	return t.findSession(t.pid)
}

func (t *directTree) SignalAll(signal Signal) { signalAndWake(signal, t.Members()) }

func (t *directTree) Kill() { t.kill(t.Members) }
