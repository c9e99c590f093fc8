//go:build unix

// Package child starts a program on a terminal as a child of this process, and reaps it. Both the keeper and a
// host without a keeper do that, so this package imports only what package keeper may.
package child

import (
	"errors"
	"syscall"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// Program is a command that is ready for execve(2).
type Program struct {
	Path string
	Dir  string
	Argv []string
	Env  []string
}

// Start runs the program as the leader of a new session, with the terminal as its descriptors 0 to 2 and no other
// descriptor.
func (p Program) Start(terminal uintptr) (pid int, err error) {
	const closed = ^uintptr(0) // This entry makes ForkExec close the descriptor in the child.
	files := []uintptr{terminal, terminal, terminal}
	for _, fd := range InheritableFiles() {
		for len(files) <= fd {
			files = append(files, closed)
		}
	}
	restore := unblockSignals()
	defer restore()
	return syscall.ForkExec(p.Path, p.Argv, &syscall.ProcAttr{
		Dir:   p.Dir,
		Env:   p.Env,
		Files: files,
		Sys:   &syscall.SysProcAttr{Setsid: true, Setctty: true},
	})
}

// InheritableFiles returns the descriptors above 2 that an exec would leave open.
func InheritableFiles() []int {
	var inheritable []int
	for _, fd := range procfs.Numbers("/dev/fd") {
		if fd > syscall.Stderr && survivesExec(fd) {
			inheritable = append(inheritable, fd)
		}
	}
	return inheritable
}

// Any makes Reap wait for whichever child ends next.
const Any = -1

// Reap waits for a child to end. It fails if there is no such child, which is also the case when the host ignores
// SIGCHLD or has taken the status itself.
func Reap(pid int) (reaped int, status syscall.WaitStatus, err error) {
	for {
		reaped, err = syscall.Wait4(pid, &status, 0, nil)
		if !errors.Is(err, syscall.EINTR) {
			return reaped, status, err
		}
	}
}
