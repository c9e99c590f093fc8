//go:build unix && !linux

package proc

import (
	"time"

	"golang.org/x/sys/unix"
)

var native Backend = portableBackend{}

const (
	getTermios   = unix.TIOCGETA
	setTermios   = unix.TIOCSETA
	maxLineBytes = 1023
	// socketCloseOnExec is 0 because macOS has no such flag.
	socketCloseOnExec = 0
)

// defaultKeeper returns "", because these systems have no keeper.
func defaultKeeper() string { return "" }

// AwaitOutput returns at once, because poll(2) cannot wait for less than a millisecond.
func (t *ptyTerminal) AwaitOutput(time.Duration) {}
