//go:build linux || darwin

package proc

import (
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
)

// signalActionsMu is held while the host's signal actions are not its own.
var signalActionsMu sync.Mutex

// libcSignals are reserved for the threads of Linux's C libraries, and Go does not catch them. glibc's posix_spawn,
// which make uses, leaves them ignored. Nothing sends them before it has installed a handler, so the default action is
// safe.
var libcSignals = []syscall.Signal{32, 33}

// catchIgnoredSignals catches and discards the signals that the host ignores, until restore is called. A program
// that is started meanwhile gets their default actions, because an exec resets caught signals but not ignored ones.
func catchIgnoredSignals() (restore func()) {
	signalActionsMu.Lock()
	discard := make(chan os.Signal, 1)
	originals := map[syscall.Signal]child.SignalAction{}
	for _, ignored := range child.IgnoredSignals() {
		originals[ignored] = child.SwapSignalAction(ignored, nil)
		signal.Notify(discard, ignored)
		if slices.Contains(libcSignals, ignored) {
			child.SwapSignalAction(ignored, &child.SignalAction{})
		}
	}
	return func() {
		defer signalActionsMu.Unlock()
		signal.Stop(discard)
		for ignored, original := range originals {
			child.SwapSignalAction(ignored, &original)
		}
	}
}
