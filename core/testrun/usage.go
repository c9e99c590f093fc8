package testrun

import (
	"sync"

	"github.com/tuiharness/tuiharness/core/files"
)

// Usage records the snapshot files that have been checked, in a group or outside any. Its zero value is ready, and
// it may be used from several goroutines.
type Usage struct {
	mu    sync.Mutex
	known map[string]bool
	// paths are absolute, and in the order of their first use.
	paths []string
}

// Add records a file, whatever the outcome of its check is.
func (u *Usage) Add(path string) {
	path = files.Absolute(path)
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.known[path] {
		return
	}
	if u.known == nil {
		u.known = map[string]bool{}
	}
	u.known[path] = true
	u.paths = append(u.paths, path)
}

// Paths returns the files in the order of their first use, without the first skip of them.
func (u *Usage) Paths(skip int) []string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return append([]string{}, u.paths[min(skip, len(u.paths)):]...)
}
