//go:build darwin || fakexnu

package proc

import (
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
	"github.com/tuiharness/tuiharness/core/proc/internal/xnu"
	"github.com/tuiharness/tuiharness/core/proc/keeper"
)

// xnuBackend serves macOS. It runs each program under a keeper, if there is one, and asks the kernel which processes
// are the program's and whether they run.
type xnuBackend struct{ portableBackend }

func (b xnuBackend) Start(command Command, cols, rows int) (Parts, error) {
	parts, _, err := b.start(command, cols, rows)
	return parts, err
}

func (xnuBackend) start(command Command, cols, rows int) (Parts, *ptyTerminal, error) {
	kernel := xnu.System{}
	// A sandbox may forbid asking about processes, and a keeper could then find nothing to kill.
	if !showsProcesses(kernel) {
		return startOnPTY(command, cols, rows, launchPortably)
	}
	launch := func(program child.Program, slave *os.File) (Tree, int, error) {
		return launchUnderKeeper(program, slave, func(keeperPid int) keptDescendants { return familyOf(keeperPid) })
	}
	if Keeper == "" {
		launch = launchAsLeader
	}
	parts, terminal, err := startOnPTY(command, cols, rows, launch)
	if err != nil {
		return Parts{}, nil, err
	}
	parts.Tree = resumingTree{Tree: parts.Tree, terminal: terminal}
	parts.Probe = newXNUProbe(kernel, parts)
	return parts, terminal, nil
}

// Warning implements warner.
func (xnuBackend) Warning() string {
	if showsProcesses(xnu.System{}) {
		return ""
	}
	return "the system does not show processes here, so settling waits for a quiet screen, " +
		"and only a program's own process group is cleaned up"
}

func showsProcesses(kernel xnu.Kernel) bool {
	_, hasIdentity := kernel.Identity(os.Getpid())
	_, hasStatus := kernel.Status(os.Getpid())
	return hasIdentity && hasStatus && slices.Contains(kernel.Pids(), os.Getpid())
}

// launchAsLeader starts a program without a keeper. Its family is then scanned only when the host asks for it.
func launchAsLeader(program child.Program, slave *os.File) (Tree, int, error) {
	restore := catchIgnoredSignals()
	defer restore()
	pid, err := program.Start(slave.Fd())
	if err != nil {
		return nil, 0, err
	}
	descendants := familyOf(pid)
	withLeader := func(leader int) []int {
		members := descendants.list()
		if _, isAlive := (xnu.System{}).Status(leader); isAlive {
			members = append(members, leader)
		}
		return members
	}
	return &directTree{pid: pid, findSession: withLeader, kill: killLiving}, pid, nil
}

// family is the descendants of a child of this process.
type family struct{ *xnu.Family }

func familyOf(root int) family {
	found, _ := xnu.NewFamily(xnu.System{}, root) // A root that is gone at once has an empty family.
	return family{found}
}

func (f family) note(report keeper.Report, _ int) {
	if report.Kind == keeper.Orphaned {
		f.Adopt(int(report.Value))
	}
}

func (f family) list() []int { return f.Pids() }

func (f family) killAbandoned() { killLiving(f.list) }

// awaitStrays has nobody to wait for, since this keeper follows the orphans by itself.
func (family) awaitStrays(<-chan struct{}) {}

// killLiving kills processes until living returns none that this user may kill.
func killLiving(living func() []int) {
	killInRounds(func() (stillAlive bool) {
		for _, pid := range living() {
			if err := unix.Kill(pid, unix.SIGKILL); err == nil {
				stillAlive = true
			}
		}
		return stillAlive
	})
}

// resumingTree lets a killed session's leader finish. It does not exit before its terminal's output has been read
// (proc_exit in bsd/kern/kern_exit.c), and after a Ctrl+S none can be.
type resumingTree struct {
	Tree
	terminal *ptyTerminal
}

func (t resumingTree) Kill() {
	t.Tree.Kill()
	t.terminal.resumeOutput()
}
