package proc

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Keeper is the path of the keeper executable, or "" to run programs without one. A Go program is its own keeper.
// Set it before the first Start.
var Keeper = defaultKeeper()

// installedKeeper is where "cmake --install" puts the keeper, relative to the library's folder. CMakeLists.txt sets
// it for the layout of the prefix.
var installedKeeper = "../libexec/tuiharness/tuiharness-keeper"

// FindKeeper sets Keeper for the shared library at the given path. TUIHARNESS_KEEPER comes first, where an empty
// value means none. Then come a keeper beside the library, and an installed one.
func FindKeeper(library string) {
	path, isSet := os.LookupEnv("TUIHARNESS_KEEPER")
	if !isSet {
		path = keeperNear(library)
	}
	Keeper = path
	if path == "" {
		return
	}
	// The host may change its directory later.
	if absolute, err := filepath.Abs(path); err == nil {
		Keeper = absolute
	}
}

// keeperNear returns "" if there is no keeper where the library's file really is.
func keeperNear(library string) string {
	if target, err := filepath.EvalSymlinks(library); err == nil {
		library = target
	}
	folder, err := filepath.Abs(filepath.Dir(library))
	if err != nil {
		return ""
	}
	for _, relative := range []string{"tuiharness-keeper", installedKeeper} {
		if path, err := exec.LookPath(filepath.Join(folder, relative)); err == nil {
			return path
		}
	}
	return ""
}
