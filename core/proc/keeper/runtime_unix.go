//go:build linux || darwin

package keeper

import _ "unsafe" // The go:linkname directives need it.

// The runtime provides these functions to os, os/signal and time, which this package must not import.

// arguments returns what os.Args would hold.
//
//go:linkname arguments os.runtime_args
func arguments() []string

// catchSignal makes the runtime queue a signal for nextSignal, instead of dying of it.
//
//go:linkname catchSignal os/signal.signal_enable
func catchSignal(signal uint32)

// nextSignal blocks until a caught signal arrives.
//
//go:linkname nextSignal os/signal.signal_recv
func nextSignal() uint32

// sleep lets the other goroutines run at once, where nanosleep(2) would keep the keeper's only processor.
//
//go:linkname sleep time.Sleep
func sleep(nanoseconds int64)
