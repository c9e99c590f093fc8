package cli

import (
	"net"
	"strconv"

	"github.com/tuiharness/tuiharness/core/fault"
)

// ListenOnLoopback takes the value of a flag --port, in which 0 means any.
func ListenOnLoopback(port string) (net.Listener, error) {
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fault.New(fault.Validation, "the port must be from 0 to 65535, not %s", fault.Quote(port))
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	if err != nil {
		return nil, fault.New(fault.ConnectionFailed, "cannot listen on port %s: %v", port, err).
			Suggest("Choose another with --port.")
	}
	return listener, nil
}
