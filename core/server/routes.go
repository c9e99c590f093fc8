package server

import (
	"io"
	"net/http"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// These are the paths besides threadsPath. Any other path serves awn's protocol.
const (
	healthPath = "/health"
	tablePath  = "/v1"
	inputPath  = "/v1/agent-input"
)

// handle decides whether a request may be served, and then serves it.
func (d *Daemon) handle(w http.ResponseWriter, request *http.Request) {
	if origin := request.Header.Get("Origin"); origin != "" {
		if !d.allowsPage(origin, request.URL.Path) {
			Refuse(w, http.StatusForbidden, fault.New(fault.AuthFailed,
				"the daemon serves web pages only threads, and only if it was started with --allow-origin"))
			return
		}
		addCORSHeaders(w, request)
		if request.Method == http.MethodOptions { // A browser's preflight request carries no token.
			w.WriteHeader(http.StatusNoContent)
			return
		}
	}
	if request.URL.Path == healthPath {
		serveHealth(w)
		return
	}
	if refusal := CheckToken(request, d.Token); refusal != nil {
		Refuse(w, http.StatusUnauthorized, refusal)
		return
	}

	serve, slots := d.route(request.URL.Path)
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
		serve(w, request)
	default:
		refusal := fault.New(fault.LimitExceeded, "the daemon already has %d connections", d.MaxConnections).
			Suggest("Raise TUIHARNESS_MAX_CONNECTIONS.")
		Refuse(w, http.StatusServiceUnavailable, refusal)
	}
}

// route returns a path's handler, and the semaphore that limits how many such requests are served at once.
func (d *Daemon) route(path string) (http.HandlerFunc, chan struct{}) {
	switch {
	case strings.HasPrefix(path, threadsPath):
		return d.serveThread, d.threadRequests
	case path == inputPath:
		return d.serveInput, d.connections
	case path == tablePath:
		return d.serveRPC(tableProtocol), d.connections
	default:
		return d.serveAwn, d.connections
	}
}

func serveHealth(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, `{"status":"ok"}`+"\n") // The client may have gone.
}
