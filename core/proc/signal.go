package proc

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Signal is a signal by its name, such as "SIGTERM".
type Signal string

// The signals that the core sends of its own accord. Every back end gives them a meaning.
const (
	Hangup    Signal = "SIGHUP"
	Terminate Signal = "SIGTERM"
	Kill      Signal = "SIGKILL"
)

// Continue resumes a program that is stopped.
const Continue Signal = "SIGCONT"

// commonSignals are offered in the error for an unknown name.
var commonSignals = []string{
	"SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGKILL", "SIGUSR1", "SIGUSR2", "SIGTSTP", "SIGSTOP", "SIGCONT",
}

// ParseSignal reads a name such as "SIGTERM" or "term", and refuses one that this system does not have.
func ParseSignal(name string) (Signal, error) { return parseSignalOn(native, name) }

func parseSignalOn(backend Backend, name string) (Signal, error) {
	signal := Signal("SIG" + strings.TrimPrefix(strings.ToUpper(name), "SIG"))
	if backend.HasSignal(signal) {
		return signal, nil
	}
	if slices.Contains(commonSignals, string(signal)) {
		return "", fault.New(fault.Validation, "this system cannot send the signal %s", signal).
			Suggest("Press Ctrl+C to interrupt the program. SIGHUP, SIGTERM and SIGKILL end it.")
	}
	return "", fault.Unknown(fault.Validation, "signal", name, commonSignals)
}
