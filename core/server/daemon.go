// Package server is the daemon: the method table as JSON-RPC 2.0 over WebSocket, for sessions that
// outlive one command.
package server

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	// DefaultMaxConnections is the limit on open WebSockets, and on those who follow threads.
	DefaultMaxConnections = 64
	handshakeLimit        = 10 * time.Second
)

// Config says where a daemon listens and keeps its state.
type Config struct {
	Socket, StateDir string
	// Addr, as host:port, adds a TCP listener. It needs a Token.
	Addr string
	// Token, if set, is required on both transports.
	Token             string
	CertFile, KeyFile string
	// Origins are those of the web pages that may use the threads.
	Origins        []string
	MaxConnections int
	Log            *log.Logger
}

// Daemon holds sessions for its clients.
type Daemon struct {
	Config
	registry *api.Registry
	client   *api.Client
	store    *store
	// connections has room for each WebSocket that may be open.
	connections chan struct{}
	// threadRequests has twice that, so that commands get through while all that may follow a thread do.
	threadRequests chan struct{}
	listeners      *listeners

	running context.Context
	stop    context.CancelFunc
}

// Listen takes the state directory and the addresses, and restores the stored sessions.
func Listen(config Config) (*Daemon, error) {
	if config.MaxConnections <= 0 {
		config.MaxConnections = DefaultMaxConnections
	}
	if err := checkOrigins(config.Origins); err != nil {
		return nil, err
	}
	listening, err := listen(config)
	if err != nil {
		return nil, err
	}
	registry := api.NewRegistry(os.Environ)
	d := &Daemon{Config: config, registry: registry, client: registry.NewClient(), listeners: listening, connections: make(chan struct{}, config.MaxConnections)}
	d.threadRequests = make(chan struct{}, 2*config.MaxConnections)
	d.store = &store{dir: config.StateDir, client: d.client, log: config.Log}
	d.store.restore(registry)
	return d, nil
}

// Serve runs until ctx ends or a client asks it to stop. It then stores and ends every program.
func (d *Daemon) Serve(ctx context.Context) {
	d.running, d.stop = context.WithCancel(ctx)
	defer d.stop()
	server := &http.Server{Handler: http.HandlerFunc(d.handle), ReadHeaderTimeout: handshakeLimit, IdleTimeout: handshakeLimit, ErrorLog: d.Log}
	for _, listener := range d.listeners.all {
		go func() { _ = server.Serve(listener) }() // it ends with the error of being closed
	}
	<-d.running.Done()
	server.Close()
	for _, slots := range []chan struct{}{d.connections, d.threadRequests} { // all calls have ended once every connection has
		for range cap(slots) {
			slots <- struct{}{}
		}
	}
	d.store.shutDown()
	d.listeners.close()
}

// TCPAddr returns the address of the TCP listener, or "".
func (d *Daemon) TCPAddr() string { return d.listeners.tcpAddr }

func (d *Daemon) handle(w http.ResponseWriter, request *http.Request) {
	serve, slots, origin := d.serveConnection, d.connections, request.Header.Get("Origin")
	isThread := strings.HasPrefix(request.URL.Path, threadsPath)
	if isThread {
		serve, slots = d.serveThread, d.threadRequests
	} else if request.URL.Path == inputPath {
		serve = d.serveInput
	}
	switch refusal := CheckToken(request, d.Token); {
	case origin != "" && (!isThread || !allowOrigin(w, request, d.Origins)):
		Refuse(w, http.StatusForbidden, fault.New(fault.AuthFailed, "the daemon serves web pages only threads, and only if it was started with --allow-origin"))
	case origin != "" && request.Method == http.MethodOptions: // a browser asks first, without the token
		w.WriteHeader(http.StatusNoContent)
	case request.URL.Path == "/health":
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"status":"ok"}`+"\n") // the client may have gone
	case refusal != nil:
		Refuse(w, http.StatusUnauthorized, refusal)
	default:
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
			serve(w, request)
		default:
			Refuse(w, http.StatusServiceUnavailable, fault.New(fault.LimitExceeded, "the daemon already has %d connections", d.MaxConnections).
				Suggest("Raise TUIHARNESS_MAX_CONNECTIONS."))
		}
	}
}

// call runs a method of the table, and keeps the state directory in step with it.
func (d *Daemon) call(ctx context.Context, caller *api.Client, method string, params []byte) (any, error) {
	reply := caller.Call(ctx, api.Request{Method: method, Params: params})
	if !reply.OK {
		return nil, reply.Error
	}
	d.keepStateInStep(reply.Result)
	return reply.Result, nil
}

// invoke is call with parameters that are built here, and a typed result.
func invoke[R any](ctx context.Context, d *Daemon, method string, params object) (R, error) {
	result, err := api.Invoke[R](ctx, d.client, method, params)
	if err == nil {
		d.keepStateInStep(result)
	}
	return result, err
}

func (d *Daemon) keepStateInStep(result any) {
	switch result := result.(type) {
	case *api.SpawnResult:
		d.store.follow(d.running, result.Session)
	case *api.AgentResult:
		d.store.follow(d.running, result.Session)
	case *api.CloseResult, *api.CloseAllResult:
		d.store.forgetClosed()
	}
}

// RecordingPath returns a new name for a recording that was given none.
func RecordingPath(stateDir string) string {
	return filepath.Join(stateDir, "recordings", time.Now().Format("20060102-150405.000000")+".cast")
}

// ID writes a handle as the eight digits that awn's clients and the CLI use.
func ID(session int64) string { return fmt.Sprintf("%08d", session) }
