//go:build unix

package proc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/screen"
)

// ptyTerminal is the Terminal of every Unix system. It holds both ends of a PTY.
type ptyTerminal struct {
	// master is non-blocking, and unknown to the runtime's poller. Whoever has to wait for it uses withPolledCopy.
	master    *os.File
	rawMaster syscall.RawConn
	// slave stays open here so that we can ask whether the program has read its input.
	slave *os.File

	// lifetime ends when Close is called.
	lifetime    context.Context
	endLifetime context.CancelFunc
	// copies is read-locked for each copy of master.
	copies sync.RWMutex
}

func openPTY(cols, rows int) (*ptyTerminal, error) {
	polledMaster, polledSlave, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer polledMaster.Close()
	defer polledSlave.Close()
	// The runtime's poller would wake a thread for every key and every read. Fd makes a file blocking, so that its
	// copy stays out of the poller.
	master, err := duplicate(int(polledMaster.Fd()), polledMaster.Name())
	if err != nil {
		return nil, err
	}
	slave, err := duplicate(int(polledSlave.Fd()), polledSlave.Name())
	if err != nil {
		master.Close()
		return nil, err
	}
	t := &ptyTerminal{master: master, slave: slave}
	t.lifetime, t.endLifetime = context.WithCancel(context.Background())
	if err := t.setUp(cols, rows); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *ptyTerminal) setUp(cols, rows int) error {
	rawMaster, err := t.master.SyscallConn()
	if err != nil {
		return err
	}
	t.rawMaster = rawMaster
	if err := withDescriptor(t.master, func(fd int) error { return unix.SetNonblock(fd, true) }); err != nil {
		return err
	}
	if err := withDescriptor(t.slave, enableUTF8); err != nil {
		return err
	}
	return t.Resize(cols, rows)
}

// enableUTF8 makes the kernel's line editor erase whole characters.
func enableUTF8(fd int) error {
	settings, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return err
	}
	settings.Iflag |= eraseUTF8
	return unix.IoctlSetTermios(fd, setTermios, settings)
}

func duplicate(fd int, name string) (*os.File, error) {
	copied, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), name), nil
}

// withDescriptor runs use on a file's descriptor, which cannot be closed meanwhile.
func withDescriptor(file *os.File, use func(fd int) error) error {
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	var useErr error
	if err := raw.Control(func(fd uintptr) { useErr = use(int(fd)) }); err != nil {
		return err
	}
	return useErr
}

// withPolledCopy runs use on a copy of the master that the runtime's poller watches, so that waiting on it takes no
// thread. The copy is closed early if the terminal is.
func (t *ptyTerminal) withPolledCopy(use func(*os.File) error) error {
	t.copies.RLock()
	defer t.copies.RUnlock()
	var copied *os.File
	err := withDescriptor(t.master, func(fd int) (err error) {
		copied, err = duplicate(fd, t.master.Name())
		return err
	})
	if err != nil {
		return err
	}
	defer copied.Close()
	stop := context.AfterFunc(t.lifetime, func() { copied.Close() })
	defer stop()
	return use(copied)
}

func (t *ptyTerminal) Resize(cols, rows int) error {
	size := &unix.Winsize{
		Col:    uint16(cols),
		Row:    uint16(rows),
		Xpixel: uint16(cols * screen.CellPixelWidth),
		Ypixel: uint16(rows * screen.CellPixelHeight),
	}
	err := withDescriptor(t.master, func(fd int) error { return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, size) })
	if err != nil {
		return fmt.Errorf("setting the window size: %w", err)
	}
	return nil
}

func (t *ptyTerminal) Watch(drain func() (empty bool)) {
	for t.isOpen() {
		err := t.drainUntilFlood(drain)
		if err != nil && t.isOpen() {
			time.Sleep(time.Millisecond) // There is no descriptor for the copy, so poll until there is one.
		}
		// A flood is read outside the poller, whose thread would wake for each piece and compete for the CPU.
		for empty := false; !empty; {
			empty = drain()
		}
	}
}

func (t *ptyTerminal) isOpen() bool { return t.lifetime.Err() == nil }

// drainUntilFlood calls drain whenever the poller sees output, and returns once a call has left some unread.
func (t *ptyTerminal) drainUntilFlood(drain func() (empty bool)) error {
	return t.withPolledCopy(func(file *os.File) error {
		raw, err := file.SyscallConn()
		if err != nil {
			return err
		}
		return raw.Read(func(uintptr) (done bool) { return !drain() })
	})
}

// Read ignores errors, which all mean that there is no output now.
func (t *ptyTerminal) Read(buffer []byte) int {
	count := 0
	_ = t.rawMaster.Control(func(fd uintptr) {
		count, _ = retryInterrupted(func() (int, error) { return unix.Read(int(fd), buffer) })
	})
	return max(0, count)
}

func retryInterrupted(call func() (int, error)) (int, error) {
	for {
		result, err := call()
		if !errors.Is(err, unix.EINTR) {
			return result, err
		}
	}
}

// Write first tries without the poller, since most input fits into the kernel's queue at once.
func (t *ptyTerminal) Write(ctx context.Context, input []byte, deadline time.Time) (int, error) {
	sent := 0
	err := t.rawMaster.Control(func(fd uintptr) {
		count, _ := unix.Write(int(fd), input) // If an error lasts, the write below meets it too.
		sent = max(0, count)
	})
	if err != nil || sent == len(input) {
		return sent, err
	}
	err = t.withPolledCopy(func(file *os.File) error {
		stop := context.AfterFunc(ctx, func() { file.Close() })
		defer stop()
		if err := file.SetWriteDeadline(deadline); err != nil {
			return err
		}
		count, err := file.Write(input[sent:])
		sent += count
		return err
	})
	return sent, err
}

// Mode leaves at zero what it cannot find out.
func (t *ptyTerminal) Mode() Mode {
	var mode Mode
	_ = withDescriptor(t.master, func(fd int) error {
		settings, err := unix.IoctlGetTermios(fd, getTermios)
		if err != nil {
			return err
		}
		mode.LineMode = settings.Lflag&unix.ICANON != 0
		mode.Echo = settings.Lflag&unix.ECHO != 0
		mode.RawOutput = settings.Oflag&unix.OPOST == 0
		mode.MaxLineBytes = maxLineBytes
		group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
		mode.Foreground = Job(group)
		return err
	})
	return mode
}

func (t *ptyTerminal) Close() {
	t.endLifetime()
	t.copies.Lock()
	defer t.copies.Unlock()
	t.master.Close()
	t.slave.Close()
}
