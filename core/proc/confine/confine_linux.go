//go:build amd64 || arm64

package confine

import (
	"fmt"
	"runtime"

	"golang.org/x/sys/unix"
)

func (p Policy) enforce(start func()) error {
	version, err := landlockVersion()
	if err != nil {
		return err
	}
	return p.enforceWith(version, start)
}

func (p Policy) enforceWith(landlock int, start func()) error {
	return onThreadOfItsOwn(func() error {
		if err := p.confineThread(landlock); err != nil {
			return err
		}
		start()
		return nil
	})
}

// onThreadOfItsOwn runs work on a thread that ends afterwards, since no restriction can be lifted.
func onThreadOfItsOwn(work func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() != unix.Getpid() {
			result <- work() // Go ends a thread whose goroutine returns while it is locked.
			return
		}
		// The main thread cannot end. Holding it makes the next goroutine take another.
		defer runtime.UnlockOSThread()
		result <- onThreadOfItsOwn(work)
	}()
	return <-result
}

func (p Policy) confineThread(landlock int) error {
	// Landlock and seccomp both require this. It also keeps sudo and a set-group-id sendmail from gaining rights.
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("cannot give up new privileges: %w", err)
	}
	if err := dropCapabilities(); err != nil {
		return fmt.Errorf("cannot drop capabilities: %w", err)
	}
	if err := restrictFiles(landlock, p.Writable); err != nil {
		return err
	}
	if err := filterSystemCalls(rulesFor(landlock)); err != nil {
		return fmt.Errorf("cannot install a seccomp filter: %w", err)
	}
	return nil
}

// dropCapabilities leaves root only its right to open any file, which Landlock then limits to reading.
func dropCapabilities() error {
	const fileAccess = 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_DAC_READ_SEARCH
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held, kept [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return err
	}
	kept[0].Permitted = held[0].Permitted & fileAccess
	kept[0].Effective = held[0].Effective & fileAccess
	return unix.Capset(&header, &kept[0])
}
