//go:build !unix

package proc

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"
)

var native Backend = unsupportedBackend{}

// unsupportedBackend serves the systems that have no back end. It starts nothing, and says why.
type unsupportedBackend struct{}

func (unsupportedBackend) Start(command Command, _, _ int) (Parts, error) {
	return Parts{}, command.cannotStart("running programs is not supported on " + runtime.GOOS).
		Suggest("Run tuiharness on Linux. On Windows, WSL provides that.")
}

func (unsupportedBackend) HasSignal(signal Signal) bool {
	return signal == Hangup || signal == Terminate || signal == Kill
}

func (unsupportedBackend) Pause(duration time.Duration) { time.Sleep(duration) }

func defaultKeeper() string { return "" }

// SocketPair fails on this system.
func SocketPair() (ours *os.File, theirs int, err error) {
	return nil, 0, fmt.Errorf("socket pairs on %s: %w", runtime.GOOS, errors.ErrUnsupported)
}

// Executable finds no file on such a system.
func (c Command) Executable() (string, error) {
	return "", c.cannotStart("this system is not supported")
}
