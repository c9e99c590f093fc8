package daemoncmd

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"path/filepath"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
)

// awnPIDPath returns where awn's CLI looks for the PID file in this environment.
func awnPIDPath() string {
	home, _ := os.UserHomeDir() // Without a home, awn's path is relative too.
	dir := cmp.Or(os.Getenv("AWN_STATE_DIR"), filepath.Join(home, ".cache", "awn"))
	return local.Absolute(filepath.Join(dir, "awnd.pid"))
}

// isAwnsDaemon reports whether awn's CLI, in this environment, means the daemon with this configuration.
func isAwnsDaemon(config server.Config) bool {
	home, _ := os.UserHomeDir()
	socket := cmp.Or(os.Getenv("AWN_SOCKET"), filepath.Join(home, ".awn", "daemon.sock"))
	sharesSocket := local.Absolute(socket) == config.Socket
	sharesState := local.Absolute(os.Getenv("AWN_STATE_DIR")) == config.StateDir
	sharesTCP := os.Getenv("AWN_ADDR") != "" && config.Addr != ""
	return sharesSocket || sharesState || sharesTCP
}

// awnAsksForTCP reports whether awn's "daemon start" would listen on TCP, which it does at the URL in AWN_ADDR. Only
// a loopback address counts, since opening the daemon to other machines takes a flag.
func awnAsksForTCP() bool {
	if os.Getenv("TUIHARNESS_ADDR") != "" || sdk.Setting("TOKEN") == "" {
		return false
	}
	address, err := url.Parse(os.Getenv("AWN_ADDR"))
	if err != nil || address.Scheme != "ws" {
		return false
	}
	return address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
}
