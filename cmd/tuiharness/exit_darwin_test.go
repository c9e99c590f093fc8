package main

import (
	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/sys/unix"
)

// watchExit returns a function that blocks until a process has ended.
func watchExit(ts *testscript.TestScript, pid int) (await func() error) {
	queue, err := unix.Kqueue()
	ts.Check(err)
	ts.Defer(func() { unix.Close(queue) })
	exit := unix.Kevent_t{Ident: uint64(pid), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT}
	_, err = unix.Kevent(queue, []unix.Kevent_t{exit}, nil, nil)
	ts.Check(err)
	return func() error {
		_, err := unix.Kevent(queue, nil, make([]unix.Kevent_t, 1), nil)
		return err
	}
}
