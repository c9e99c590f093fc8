package proc

import (
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/blocked"
	"github.com/tuiharness/tuiharness/core/proc/internal/child"
)

var native Backend = linuxBackend{}

// linuxBackend runs each program under a keeper, if there is one, and reads from /proc whether it is idle.
type linuxBackend struct{ portableBackend }

func (linuxBackend) Start(command Command, cols, rows int) (Parts, error) {
	stops := &stopTracker{}
	launch := func(program child.Program, slave *os.File) (Tree, int, error) {
		return launchUnderKeeper(program, slave, func(keeperPid int) keptDescendants {
			return adoptedBy(keeperPid, stops)
		})
	}
	if Keeper == "" {
		launch = launchWithoutKeeper
	}
	parts, terminal, err := startOnPTY(command, cols, rows, launch)
	if err != nil {
		return Parts{}, err
	}
	parts.Probe = newLinuxProbe(parts, terminal, stops)
	if !blocked.CallsAreShown() {
		parts.Terminal = sandboxedTerminal{Terminal: terminal, tree: parts.Tree}
	}
	return parts, nil
}

func (linuxBackend) Pause(duration time.Duration) {
	if duration == 0 {
		_, _, _ = unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0) // It cannot fail.
		return
	}
	timeout := unix.NsecToTimespec(duration.Nanoseconds())
	_ = unix.Nanosleep(&timeout, nil) // A signal only shortens the pause.
}

func launchWithoutKeeper(program child.Program, slave *os.File) (Tree, int, error) {
	restore := catchIgnoredSignals()
	defer restore()
	pid, err := program.Start(slave.Fd())
	if err != nil {
		return nil, 0, err
	}
	return &directTree{pid: pid, findSession: sessionMembers, kill: killUntilGone}, pid, nil
}
