//go:build fakexnu

package proc

import (
	"context"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/screen"
)

// The tag fakexnu builds for Linux with the back end of macOS, so that tests can run it. Package xnu has the fake of
// the kernel's answers about processes, and this file gives a PTY of Linux the habits of XNU's.
func init() { native = fakeXNUBackend{} }

type fakeXNUBackend struct{ xnuBackend }

func (b fakeXNUBackend) Start(command Command, cols, rows int) (Parts, error) {
	parts, pty, err := b.start(command, cols, rows)
	if err != nil {
		return Parts{}, err
	}
	terminal := &fakeXNUTerminal{ptyTerminal: pty}
	parts.Terminal = terminal
	parts.Tree = fakeXNUTree{Tree: parts.Tree, terminal: terminal, programLeads: Keeper == ""}
	return parts, nil
}

// resumeOutput has nothing to do, since a PTY of Linux stops the writer instead of holding its output.
func (t *ptyTerminal) resumeOutput() {}

const (
	// xnuInputBytes is TTYHOG less 2, at which a write to the master blocks (ptcwrite in bsd/kern/tty_dev.c).
	xnuInputBytes = 1022
	xnuLineBytes  = 1023
	fakePause     = time.Millisecond
)

type fakeXNUTerminal struct {
	*ptyTerminal
	revokeOnce sync.Once
}

func (t *fakeXNUTerminal) Mode() Mode {
	mode := t.ptyTerminal.Mode()
	mode.MaxLineBytes = min(mode.MaxLineBytes, xnuLineBytes)
	return mode
}

func (t *fakeXNUTerminal) Write(ctx context.Context, input []byte, deadline time.Time) (int, error) {
	sent := 0
	for {
		room := max(0, xnuInputBytes-queuedBytes(t.slave))
		count, err := t.ptyTerminal.Write(ctx, input[sent:min(len(input), sent+room)], deadline)
		sent += count
		switch {
		case err != nil || sent == len(input):
			return sent, err
		case ctx.Err() != nil:
			return sent, ctx.Err()
		case !deadline.IsZero() && time.Now().After(deadline):
			return sent, os.ErrDeadlineExceeded
		case count == 0:
			time.Sleep(fakePause)
		}
	}
}

// queuedBytes returns how much could be read from one end of a PTY. The poll has Linux deliver what is on its way.
func queuedBytes(end *os.File) (count int) {
	_ = withDescriptor(end, func(fd int) (err error) {
		_, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
		count, err = unix.IoctlGetInt(fd, unix.TIOCINQ)
		return err
	})
	return count
}

// finishLeadersExit waits until the output has been read, and then revokes the host's descriptor of the slave, as
// proc_exit in bsd/kern/kern_exit.c does.
func (t *fakeXNUTerminal) finishLeadersExit() {
	t.revokeOnce.Do(func() {
		for queuedBytes(t.master) > 0 {
			time.Sleep(fakePause)
		}
		t.slave.Close()
	})
}

type fakeXNUTree struct {
	Tree
	terminal     *fakeXNUTerminal
	programLeads bool
}

func (t fakeXNUTree) Supervise(exited func(screen.Exit)) {
	defer t.terminal.finishLeadersExit()
	t.Tree.Supervise(func(exit screen.Exit) {
		if t.programLeads {
			t.terminal.finishLeadersExit()
		}
		exited(exit)
	})
}
