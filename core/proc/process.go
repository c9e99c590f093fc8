// Package proc runs a program in a PTY, knows whether its processes are idle, and ends all of them.
// It holds all of the project's OS-specific code.
package proc

import (
	"cmp"
	"errors"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// killLimit bounds the wait for processes that SIGKILL does not end at once, such as one stuck in a driver.
const killLimit = 5 * time.Second

// Process is a running program with its terminal and its descendants.
type Process struct {
	*Terminal
	Pid int

	parent supervisor
	probe  probe
	// exited is closed once exit is set, and gone once nothing is left to clean up.
	exited, gone chan struct{}
	exit         screen.Exit
}

// supervisor is the program's parent: the keeper or, without one, this process.
type supervisor interface {
	// supervise reports the program's end, and returns when no descendant is known to be left.
	supervise(exited func(screen.Exit))
	// members returns the program and its descendants.
	members() []int
	// kill ends all members.
	kill()
}

// Start runs a command in a new terminal, as the leader of a new session.
func Start(command Command, cols, rows int) (*Process, error) {
	program, err := command.resolve()
	if err != nil {
		return nil, err
	}
	terminal, err := openTerminal(cols, rows)
	if err != nil {
		return nil, cmp.Or(exhausted(err), error(fault.New(fault.LaunchFailed, "cannot open a PTY: %v", err)))
	}
	p := &Process{Terminal: terminal, exited: make(chan struct{}), gone: make(chan struct{})}
	if p.parent, p.Pid, err = startSupervised(program, terminal.slave); err != nil {
		terminal.Close()
		if _, known := errors.AsType[*fault.Error](err); known {
			return nil, err
		}
		return nil, cmp.Or[error](exhausted(err), command.cannotStart(err))
	}
	go p.supervise()
	return p, nil
}

// exhausted words the failures that come from running out of something, and returns nil for others.
func exhausted(cause error) error {
	for errno, limit := range map[syscall.Errno][2]string{
		syscall.EMFILE: {"file descriptors", "ulimit -n"}, syscall.ENFILE: {"file descriptors", "fs.file-max"},
		syscall.ENOSPC: {"PTYs", "kernel.pty.max"}, syscall.EAGAIN: {"processes", "ulimit -u"},
	} {
		if errors.Is(cause, errno) {
			return fault.New(fault.LimitExceeded, "there are no %s left for another session", limit[0]).Suggest("Close some sessions, or raise %s.", limit[1])
		}
	}
	return nil
}

func (p *Process) supervise() {
	reported := false
	report := func(exit screen.Exit) {
		if !reported {
			p.exit, reported = exit, true
			close(p.exited)
		}
	}
	defer close(p.gone)
	defer report(screen.Exit{})
	defer fault.Recover(func(*fault.Error) { p.parent.kill() })
	p.parent.supervise(report)
}

// Wait blocks until the program has ended. Its descendants may live on, and its last output may be unread.
func (p *Process) Wait() screen.Exit {
	<-p.exited
	return p.exit
}

// End sends the program a signal and gives it the grace period to exit. What it leaves behind gets
// SIGTERM and the rest of that period. Then everything is killed.
func (p *Process) End(name Signal, grace time.Duration) error {
	signal := unix.SignalNum(string(name))
	deadline := time.Now().Add(grace)
	if !closedWithin(p.exited, 0) {
		groups := []int{-p.Pid}
		if foreground := p.Line().Foreground; foreground > 0 && foreground != p.Pid {
			groups = append(groups, -foreground)
		}
		signalAll(groups, signal, syscall.SIGCONT)
	}
	if closedWithin(p.exited, grace) && signal != syscall.SIGKILL && !closedWithin(p.gone, 0) {
		signalAll(p.parent.members(), syscall.SIGTERM, syscall.SIGCONT)
		closedWithin(p.gone, time.Until(deadline))
	}
	p.parent.kill()
	if !closedWithin(p.gone, killLimit) {
		return fault.New(fault.Timeout, "the processes %v still run %v after SIGKILL", p.parent.members(), killLimit).
			Suggest("They may belong to another user, or be stuck in the kernel.")
	}
	return nil
}

func signalAll(pids []int, signals ...syscall.Signal) {
	for _, signal := range signals {
		for _, pid := range pids {
			_ = syscall.Kill(pid, signal) // it may have ended meanwhile
		}
	}
}

// GroupExists reports whether a process group still has a member.
func GroupExists(group int) bool { return !errors.Is(syscall.Kill(-group, 0), syscall.ESRCH) }

func closedWithin(event <-chan struct{}, limit time.Duration) bool {
	select {
	case <-event:
		return true
	default:
	}
	select {
	case <-event:
		return true
	case <-time.After(limit):
		return false
	}
}

func exitOf(status syscall.WaitStatus) screen.Exit {
	if !status.Signaled() {
		return screen.Exit{Code: new(status.ExitStatus())}
	}
	name := unix.SignalName(status.Signal())
	if name == "" {
		name = status.Signal().String()
	}
	return screen.Exit{Signal: &name}
}

// Signal is a signal by its name, such as "SIGTERM".
type Signal string

// The signals that the core sends of its own accord.
const (
	Hangup Signal = "SIGHUP"
	Kill   Signal = "SIGKILL"
)

// ParseSignal reads a name such as "SIGTERM" or "term".
func ParseSignal(name string) (Signal, error) {
	fullName := "SIG" + strings.TrimPrefix(strings.ToUpper(name), "SIG")
	if unix.SignalNum(fullName) != 0 {
		return Signal(fullName), nil
	}
	return "", fault.Unknown(fault.Validation, "signal", name, []string{"SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGKILL", "SIGUSR1", "SIGUSR2"})
}

// reap waits for a child. It fails if the host ignores SIGCHLD or has taken the status itself.
func reap(pid int) (child int, status syscall.WaitStatus, err error) {
	for err = syscall.EINTR; errors.Is(err, syscall.EINTR); {
		child, err = syscall.Wait4(pid, &status, 0, nil)
	}
	return child, status, err
}

// Ended stands for a program that ran before this process did. It has no terminal and signals nothing.
func Ended(pid int, exit screen.Exit) *Process {
	done := make(chan struct{})
	close(done)
	return &Process{Terminal: &Terminal{}, Pid: pid, parent: nobody{}, exited: done, gone: done, exit: exit}
}

type nobody struct{}

func (nobody) supervise(func(screen.Exit)) {}
func (nobody) members() []int              { return nil }
func (nobody) kill()                       {}
