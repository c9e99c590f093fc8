package store

import (
	"os"
	"path/filepath"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

const lockFile = "daemon.lock"

// lockDir keeps a second daemon out of a state directory until the returned file is closed. The system closes it
// if the daemon is killed, so the lock is never stale.
func lockDir(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, privateDir); err != nil {
		return nil, fault.File("make the state directory", dir, err)
	}
	lock, err := os.OpenFile(filepath.Join(dir, lockFile), os.O_CREATE|os.O_RDWR, privateFile)
	if err != nil {
		return nil, fault.File("use the state directory", dir, err)
	}
	if !local.TryLock(lock) {
		lock.Close()
		return nil, fault.New(fault.DaemonAlreadyRunning, "another daemon uses the state directory %s", dir)
	}
	return lock, nil
}

// Unlock lets another daemon use the directory.
func (s *Store) Unlock() { s.lock.Close() }

// IsLocked reports whether a daemon uses a state directory.
func IsLocked(dir string) bool {
	lock, err := lockDir(dir)
	if err != nil {
		return fault.Is(err, fault.DaemonAlreadyRunning)
	}
	lock.Close()
	return false
}
