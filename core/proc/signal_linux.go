package proc

import (
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
)

// signalActionsMu is held while the host's signal actions are not its own.
var signalActionsMu sync.Mutex

// catchIgnoredSignals catches and discards the signals that the host ignores, until restore is called. A program
// that is started meanwhile gets their default actions, because an exec resets caught signals but not ignored ones.
func catchIgnoredSignals() (restore func()) {
	signalActionsMu.Lock()
	discard := make(chan os.Signal, 1)
	originals := map[syscall.Signal]child.SignalAction{}
	for _, ignored := range child.IgnoredSignals() {
		originals[ignored] = child.SwapSignalAction(ignored, nil)
		signal.Notify(discard, ignored)
	}
	return func() {
		defer signalActionsMu.Unlock()
		signal.Stop(discard)
		for ignored, original := range originals {
			child.SwapSignalAction(ignored, &original)
		}
	}
}
