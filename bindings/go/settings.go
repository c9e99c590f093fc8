package tuiharness

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/tuiharness/tuiharness/core/local"
)

// Setting returns the variable TUIHARNESS_<name> or, for awn's users, AWN_<name>.
func Setting(name string) string {
	return cmp.Or(os.Getenv("TUIHARNESS_"+name), os.Getenv("AWN_"+name))
}

// StateDir returns the directory in which the daemon keeps its sessions.
func StateDir() string {
	stateHome := cmp.Or(os.Getenv("XDG_STATE_HOME"), local.StateHome())
	return local.Absolute(cmp.Or(Setting("STATE_DIR"), filepath.Join(stateHome, "tuiharness")))
}

// SocketPath returns the path of the daemon's local socket.
func SocketPath() string {
	return local.Absolute(cmp.Or(Setting("SOCKET"), filepath.Join(StateDir(), "daemon.sock")))
}
