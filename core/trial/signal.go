package trial

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Signals of which a program dies by its own fault. Others come from outside, or from a key that it passes on.
var faultSignals = []string{"SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGFPE", "SIGTRAP", "SIGSYS"}

// IsFault reports whether a program has died of a signal that it has brought on itself.
func IsFault(exit screen.Exit) bool {
	return exit.Signal != nil && slices.Contains(faultSignals, *exit.Signal)
}
