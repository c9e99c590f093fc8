// Package local has what the front ends need of the operating system: local sockets, file locks, detached
// processes and the signals that a command must handle. Unix and Windows have their own files here. What a session
// needs of the system is in package proc.
package local

import (
	"context"
	"net"
	"os/signal"

	"github.com/tuiharness/tuiharness/core/fault"
)

// CheckPath refuses a path that is too long for a local socket. The system only calls that an invalid argument.
func CheckPath(path string) error {
	if len(path) <= MaxPathBytes {
		return nil
	}
	return fault.New(fault.Validation, "the socket's path %s is longer than %d bytes", path, MaxPathBytes).
		Suggest("Set TUIHARNESS_SOCKET to a shorter one.")
}

// Dialer returns a function for http.Transport.DialContext that connects to the local socket at path,
// whatever the URL's host is.
func Dialer(path string) func(ctx context.Context, network, address string) (net.Conn, error) {
	return func(ctx context.Context, _, _ string) (net.Conn, error) { return Dial(ctx, path) }
}

// UntilTerminated returns a context that ends when this process is asked to end or loses its terminal.
func UntilTerminated(parent context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(parent, terminationSignals...)
}
