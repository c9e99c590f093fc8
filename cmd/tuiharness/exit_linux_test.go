package main

import (
	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/sys/unix"
)

// watchExit returns a function that blocks until a process has ended.
func watchExit(ts *testscript.TestScript, pid int) (await func() error) {
	ended, err := unix.PidfdOpen(pid, 0)
	ts.Check(err)
	ts.Defer(func() { unix.Close(ended) })
	return func() error {
		_, err := unix.Poll([]unix.PollFd{{Fd: int32(ended), Events: unix.POLLIN}}, -1)
		return err
	}
}
