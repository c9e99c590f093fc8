//go:build !unix

package local

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
)

// This file lets the front ends compile on a system that has no support yet. What they need of it fails with
// errors.ErrUnsupported.

// NonBlocking is 0, because opening a file does not wait on these systems.
const NonBlocking = 0

// MaxPathBytes is the longest path of a local socket on any system.
const MaxPathBytes = 103

var terminationSignals = []os.Signal{os.Interrupt}

// Dial always fails.
func Dial(context.Context, string) (net.Conn, error) { return nil, errors.ErrUnsupported }

// IsNotListening is always false, since no connection gets that far.
func IsNotListening(error) bool { return false }

// Listen always fails.
func Listen(string) (net.Listener, error) { return nil, errors.ErrUnsupported }

// Lock always fails.
func Lock(*os.File) error { return errors.ErrUnsupported }

// TryLock never gets the lock.
func TryLock(*os.File) bool { return false }

// Detach leaves the command as it is.
func Detach(*exec.Cmd) {}

// IsRunning cannot tell, so it takes every process to be running.
func IsRunning(int) bool { return true }

// NotifyResize never sends.
func NotifyResize(chan<- os.Signal) {}
