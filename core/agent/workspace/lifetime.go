package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// rootPrefix starts the name of each workspace's temporary directory.
const rootPrefix = "tuiharness-agent-"

// lifetime decides when a workspace's temporary directory goes. The launches that use one directory share it.
type lifetime struct {
	root string
	kept atomic.Bool
	// cancelCleanup is nil if the directory outlives this process anyway.
	cancelCleanup func()
}

func (l *lifetime) removeAtExit() error {
	cancel, err := local.RemoveAtExit(l.root)
	if err != nil {
		return fault.New(fault.LaunchFailed, "cannot start the shell that cleans up the workspace: %v", err)
	}
	l.cancelCleanup = cancel
	return nil
}

// OutliveHost leaves the directory if this process ends without calling Remove.
func (l *lifetime) OutliveHost() {
	if l.cancelCleanup != nil {
		l.cancelCleanup()
	}
}

// Keep makes Remove do nothing.
func (l *lifetime) Keep() {
	l.kept.Store(true)
	l.OutliveHost()
}

// Remove deletes what is temporary. Anything that cannot be deleted stays in the system's temporary directory.
func (l *lifetime) Remove() {
	if l.kept.Load() {
		return
	}
	defer l.OutliveHost()
	if err := os.RemoveAll(l.root); err == nil {
		return
	}
	// A read-only directory, such as Go's module cache, has to be made writable first.
	_ = filepath.WalkDir(l.root, func(dir string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(dir, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(l.root)
}

// Place is where a workspace is, for a later process.
type Place struct {
	Root      string `json:"root"`
	Dir       string `json:"dir"`
	ConfigDir string `json:"config_dir"`
	Kept      bool   `json:"kept,omitzero"`
}

// Place returns where the workspace is.
func (w *Workspace) Place() Place {
	return Place{Root: w.Root, Dir: w.Dir, ConfigDir: w.ConfigDir, Kept: w.kept.Load()}
}

// At returns a workspace that an earlier process has left, which can only be reopened or removed. A place comes from a
// file, so a directory that is not named as ours are is never removed.
func At(place Place) *Workspace {
	w := &Workspace{Root: place.Root, Dir: place.Dir, ConfigDir: place.ConfigDir, lifetime: &lifetime{root: place.Root}}
	if place.Kept || !strings.HasPrefix(filepath.Base(place.Root), rootPrefix) {
		w.Keep()
	}
	return w
}

// Reopen returns the same directories for another launch. The earlier one's hook events are dropped.
func (w *Workspace) Reopen(p *profile.Profile, setup Setup) (*Workspace, error) {
	for _, dir := range []string{w.Root, w.Dir, w.ConfigDir} {
		if _, err := os.Stat(dir); err != nil {
			return nil, fault.File("resume the agent without", dir, err)
		}
	}
	if err := os.Remove(w.HookLog()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fault.File("remove", w.HookLog(), err)
	}
	reopened := *w
	reopened.Profile = p
	reopened.Setup = setup
	reopened.Cwd = w.Dir
	return &reopened, nil
}
