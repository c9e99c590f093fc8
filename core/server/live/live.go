// Package live serves the live view: a web page, and the WebSocket through which that page reaches sessions.
//
// It holds no session itself. A host is a process that does, which is the daemon or an MCP server. live.go decides
// which requests are served, methods.go has what a page may call, and hosts.go passes the calls on. share.go is the
// other end of that in an MCP server.
package live

import (
	"context"
	"crypto/rand"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"slices"

	"github.com/coder/websocket"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
	"github.com/tuiharness/tuiharness/core/viewer"
)

// loopbackNames may come with any port, so that the view also works through a forwarded one.
var loopbackNames = []string{"127.0.0.1", "localhost", "::1"}

// Config says how the view reaches the hosts.
type Config struct {
	// StateDir is where MCP servers share their sessions.
	StateDir string
	// DialDaemon connects to the daemon if that is running, and StartDaemon starts it if it is not.
	DialDaemon  func() (Connection, error)
	StartDaemon func() error
	// DialSocket connects to the local socket of an MCP server.
	DialSocket func(path string) (Connection, error)
}

// View is one run of the live view.
type View struct {
	secret string
	hosts  *hosts
}

// New returns a view with a fresh secret.
func New(config Config) *View { return &View{secret: rand.Text(), hosts: newHosts(config)} }

// URL returns the address for a person to open. The secret is in its fragment, which a browser sends to no server.
// session is the daemon's session to show first, or 0.
func (v *View) URL(listener net.Listener, session int64) string {
	fragment := url.Values{"secret": {v.secret}}
	if session != 0 {
		fragment.Set("host", daemonID)
		fragment.Set("session", server.ID(session))
	}
	return "http://" + listener.Addr().String() + "/#" + fragment.Encode()
}

// Serve serves the view until ctx ends.
func (v *View) Serve(ctx context.Context, listener net.Listener) error {
	defer v.hosts.disconnect()
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", servePage)
	routes.HandleFunc("GET /socket", v.serveSocket)
	return serve(ctx, listener, checkHost(routes))
}

// serve ends the context of each request when ctx ends, which is what closes a WebSocket.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	web := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: server.HeaderLimit,
		IdleTimeout:       server.HeaderLimit,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	return server.ServeUntilDone(ctx, web, listener)
}

// checkHost refuses a site that has pointed its own name at this machine, which is known as DNS rebinding.
func checkHost(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		name := (&url.URL{Host: request.Host}).Hostname()
		if !slices.Contains(loopbackNames, name) {
			refusal := fault.New(fault.AuthFailed, "the live view answers only to 127.0.0.1 and localhost")
			server.Refuse(w, http.StatusForbidden, refusal)
			return
		}
		next.ServeHTTP(w, request)
	}
}

// servePage needs no secret, because the page has nothing but the app's code.
func servePage(w http.ResponseWriter, _ *http.Request) {
	page, policy := viewer.LivePage()
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", policy)
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	_, _ = w.Write(page) // The client may have gone.
}

// serveSocket takes the secret as the WebSocket's subprotocol, which is the only header that a page can set.
func (v *View) serveSocket(w http.ResponseWriter, request *http.Request) {
	if request.Header.Get("Origin") != "http://"+request.Host {
		refusal := fault.New(fault.AuthFailed, "the live view serves only its own page")
		server.Refuse(w, http.StatusForbidden, refusal)
		return
	}
	given := request.Header.Get("Sec-WebSocket-Protocol")
	socket, err := websocket.Accept(w, request, &websocket.AcceptOptions{Subprotocols: []string{given}})
	if err != nil {
		return // Accept has answered the request.
	}
	if !server.EqualSecrets(given, v.secret) {
		// A page cannot tell a refused handshake from a server that is down, but it can read this code.
		_ = socket.Close(websocket.StatusPolicyViolation, "the secret is wrong") // The client may have gone.
		return
	}
	serveCalls(request.Context(), socket, v.call)
}
