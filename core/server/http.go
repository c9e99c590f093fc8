package server

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
)

// HeaderLimit is how long a client may take to send a request's headers.
const HeaderLimit = 10 * time.Second

// ServeUntilDone runs an HTTP server until ctx ends, which is not an error.
func ServeUntilDone(ctx context.Context, web *http.Server, listener net.Listener) error {
	stopWatching := context.AfterFunc(ctx, func() { web.Close() })
	defer stopWatching()
	err := web.Serve(listener)
	if ctx.Err() != nil {
		return nil
	}
	return fault.New(fault.ConnectionFailed, "cannot serve on %s: %v", listener.Addr(), err)
}
