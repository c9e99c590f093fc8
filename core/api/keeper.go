package api

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/proc"
)

// installedKeeper is where cmake --install puts the keeper, relative to the library's folder.
// The build sets it when the prefix has another layout.
var installedKeeper = "../libexec/tuiharness/tuiharness-keeper"

// FindKeeper chooses the keeper for the shared library at the given path: TUIHARNESS_KEEPER, where
// an empty value means none, then beside the library, then where it is installed.
func FindKeeper(library string) {
	if path, ok := os.LookupEnv("TUIHARNESS_KEEPER"); ok {
		if proc.Keeper = path; path != "" {
			proc.Keeper = files.Absolute(path)
		}
		return
	}
	if target, err := filepath.EvalSymlinks(library); err == nil {
		library = target
	}
	proc.Keeper = ""
	for _, relative := range []string{"tuiharness-keeper", installedKeeper} {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(files.Absolute(library)), relative)); err == nil {
			proc.Keeper = path
			return
		}
	}
}
