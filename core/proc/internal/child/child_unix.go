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
	return p.start(terminal, &syscall.SysProcAttr{Setsid: true, Setctty: true})
}

// StartAsJob is like Start, but runs the program as a shell does: in a new process group of this process's session,
// in the foreground. The terminal must be that session's controlling terminal.
func (p Program) StartAsJob(terminal uintptr) (pid int, err error) {
	return p.start(terminal, &syscall.SysProcAttr{Foreground: true, Ctty: int(terminal)})
}

func (p Program) start(terminal uintptr, attributes *syscall.SysProcAttr) (pid int, err error) {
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
		Sys:   attributes,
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

// Reap waits for a child to end. It fails if there is no such child, which is also the case when the host ignores
// SIGCHLD or has taken the status itself.
func Reap(pid int) (reaped int, status syscall.WaitStatus, err error) {
	return wait(pid, 0)
}

// AwaitAny waits for any child to end or to stop, and reaps one that has ended. It fails if there is no child.
func AwaitAny() (pid int, status syscall.WaitStatus, err error) {
	const anyChild = -1
	return wait(anyChild, syscall.WUNTRACED)
}

func wait(pid, options int) (changed int, status syscall.WaitStatus, err error) {
	for {
		changed, err = syscall.Wait4(pid, &status, options, nil)
		if !errors.Is(err, syscall.EINTR) {
			return changed, status, err
		}
	}
}
