// Package server is the daemon, which holds sessions that outlive one command. It serves the method table as
// JSON-RPC 2.0 over WebSocket, and conversations as HTTP streams.
//
// A request enters in routes.go. Package rpc speaks JSON-RPC, package store keeps the state directory, and package
// awn translates the protocol of awn's clients.
package server

import (
	"context"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/server/awn"
	"github.com/tuiharness/tuiharness/core/server/store"
)

// DefaultMaxConnections is the limit on open WebSockets, and on the clients that follow threads.
const DefaultMaxConnections = 64

// Config says where a daemon listens and keeps its state.
type Config struct {
	// Socket is the path of the local socket.
	Socket string
	// StateDir is where the sessions are stored. Only one daemon at a time can use it.
	StateDir string
	// Addr, as host:port, adds a TCP listener. It needs a Token.
	Addr string
	// Token, if set, is required on both transports.
	Token string
	// CertFile and KeyFile make the TCP listener use TLS.
	CertFile, KeyFile string
	// Origins are those of the web pages that may use the threads.
	Origins []string
	// MaxConnections is DefaultMaxConnections unless it is positive.
	MaxConnections int
	// Log takes the failures that no client can be told of.
	Log *log.Logger
	// OnAwnClient, if set, is called for each connection that speaks awn's protocol, before its first request.
	OnAwnClient func()
	// OnStopped, if set, is called when the last program has ended, before another daemon can take this one's place.
	OnStopped func()
}

// Daemon holds sessions for its clients.
type Daemon struct {
	Config
	registry *api.Registry
	// client makes the calls that are not those of one connection to /v1.
	client    *api.Client
	store     *store.Store
	listeners *listeners

	// connections is a semaphore with a slot for each WebSocket that may be open.
	connections chan struct{}
	// threadRequests has twice as many slots, so that commands still get through while MaxConnections
	// clients follow threads.
	threadRequests chan struct{}

	// running ends when the daemon starts to shut down, which stop brings about.
	running context.Context
	stop    context.CancelFunc
}

// Listen locks the state directory, opens the listeners and restores the stored sessions.
func Listen(config Config) (*Daemon, error) {
	if config.MaxConnections <= 0 {
		config.MaxConnections = DefaultMaxConnections
	}
	if err := checkOrigins(config.Origins); err != nil {
		return nil, err
	}
	if err := checkAddresses(config); err != nil {
		return nil, err
	}
	registry := api.NewRegistry(os.Environ)
	state, err := store.Open(config.StateDir, registry, config.Log)
	if err != nil {
		return nil, err
	}
	listening, err := listen(config)
	if err != nil {
		state.Unlock()
		return nil, err
	}
	state.Restore()
	return &Daemon{
		Config:         config,
		registry:       registry,
		client:         registry.NewClient(),
		store:          state,
		listeners:      listening,
		connections:    make(chan struct{}, config.MaxConnections),
		threadRequests: make(chan struct{}, 2*config.MaxConnections),
	}, nil
}

// Serve runs until ctx ends or a client asks it to stop. It then stores and ends every program.
func (d *Daemon) Serve(ctx context.Context) {
	d.running, d.stop = context.WithCancel(ctx)
	defer d.stop()
	web := &http.Server{
		Handler:           http.HandlerFunc(d.handle),
		ReadHeaderTimeout: HeaderLimit,
		IdleTimeout:       HeaderLimit,
		ErrorLog:          d.Log,
	}
	for _, listener := range d.listeners.all {
		go func() { _ = web.Serve(listener) }() // Its error only says that it was closed.
	}
	<-d.running.Done()

	web.Close()
	// Every request holds a slot until its calls have returned, so no call is in progress after this.
	takeAllSlots(d.connections)
	takeAllSlots(d.threadRequests)
	d.store.CloseSessions()
	if d.OnStopped != nil {
		d.OnStopped()
	}
	d.listeners.close()
	d.store.Unlock()
}

func takeAllSlots(semaphore chan struct{}) {
	for range cap(semaphore) {
		semaphore <- struct{}{}
	}
}

// TCPAddr returns the address of the TCP listener, or "".
func (d *Daemon) TCPAddr() string { return d.listeners.tcpAddr }

// InUse reports whether a daemon holds a state directory. It is false once that daemon has stored its sessions.
func InUse(stateDir string) bool { return store.IsLocked(stateDir) }

// RecordingPath returns a new name for a recording that was given none.
func RecordingPath(stateDir string) string {
	return filepath.Join(stateDir, "recordings", time.Now().Format("20060102-150405.000000")+".cast")
}

// ID writes a session's handle as the CLI shows it, which is the form that awn's clients use.
func ID(session int64) string { return awn.ID(session) }
