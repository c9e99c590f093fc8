package mcp

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
)

// Path is where Streamable HTTP is served.
const Path = "/mcp"

const (
	sessionHeader = "Mcp-Session-Id"
	// A client that says no goodbye has gone once it has had no request open for a while. That can be
	// short for one that keeps an event stream open, as it reconnects within a second or two.
	goneAfterStream  = 5 * time.Second
	goneAfterRequest = 30 * time.Minute
	headerLimit      = 10 * time.Second
)

// ServeListener serves Streamable HTTP until ctx ends. Every request needs the token.
func (s *Server) ServeListener(ctx context.Context, listener net.Listener, token string) error {
	streamable := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.protocol }, &sdk.StreamableHTTPOptions{MaxRequestBodyBytes: maxMessageBytes})
	clients := &presence{server: s, clients: map[string]*visitor{}}
	routes := http.NewServeMux()
	routes.HandleFunc(Path, func(w http.ResponseWriter, request *http.Request) {
		if !isLocalOrigin(request.Header.Get("Origin")) {
			server.Refuse(w, http.StatusForbidden, fault.New(fault.AuthFailed, "the MCP server does not serve other sites' pages"))
		} else if refusal := server.CheckToken(request, token); refusal != nil {
			server.Refuse(w, http.StatusUnauthorized, refusal)
		} else {
			clients.serve(streamable, w, request)
		}
	})
	web := &http.Server{Handler: routes, ReadHeaderTimeout: headerLimit}
	defer context.AfterFunc(ctx, func() { web.Close() })()
	if err := web.Serve(listener); ctx.Err() == nil {
		return fault.New(fault.ConnectionFailed, "cannot serve on %s: %v", listener.Addr(), err)
	}
	return nil
}

func isLocalOrigin(origin string) bool {
	parsed, err := url.Parse(origin)
	return origin == "" || err == nil && (parsed.Hostname() == "localhost" || net.ParseIP(parsed.Hostname()).IsLoopback())
}

// presence ends the MCP session of a client that has gone, and with it the client's programs.
type presence struct {
	server *Server

	mu      sync.Mutex
	clients map[string]*visitor
}

type visitor struct {
	requests int
	streams  bool
	gone     *time.Timer
}

func (p *presence) serve(next http.Handler, w http.ResponseWriter, request *http.Request) {
	id := request.Header.Get(sessionHeader)
	p.count(id, 1, request.Method == http.MethodGet)
	defer p.count(id, -1, false)
	if request.Method == http.MethodDelete {
		p.endPrograms(id)
	}
	next.ServeHTTP(w, request)
	p.count(cmp.Or(id, w.Header().Get(sessionHeader)), 0, false)
}

func (p *presence) count(id string, change int, streams bool) {
	if id == "" {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	v := p.clients[id]
	if v == nil {
		v = &visitor{gone: time.AfterFunc(goneAfterRequest, func() { p.end(id) })}
		p.clients[id] = v
	}
	switch v.requests, v.streams = v.requests+change, v.streams || streams; {
	case v.requests > 0:
		v.gone.Stop()
	case v.streams:
		v.gone.Reset(goneAfterStream)
	default:
		v.gone.Reset(goneAfterRequest)
	}
}

// endPrograms comes before a session's end, which waits for the calls in progress.
func (p *presence) endPrograms(id string) {
	p.server.closeAll(func(t *terminal) bool { return t.owner.ID() == id })
}

func (p *presence) end(id string) {
	p.mu.Lock()
	delete(p.clients, id)
	p.mu.Unlock()
	p.endPrograms(id)
	for client := range p.server.protocol.Sessions() {
		if client.ID() == id {
			client.Close()
		}
	}
}
