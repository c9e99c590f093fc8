package mcp

import (
	"net/http"
	"sync"
	"time"
)

// sessionHeader has the id of a client's MCP session, in each of its requests but the first.
const sessionHeader = "Mcp-Session-Id"

// A client that does not delete its MCP session counts as gone once it has had no request open for one of these
// times. A client that keeps an event stream open reconnects within a second or two, so its time can be short.
const (
	idleLimitWithStream    = 5 * time.Second
	idleLimitWithoutStream = 30 * time.Minute
)

// clientTracker notices that an HTTP client has gone, and then ends its programs and its MCP session. Unlike
// stdio, HTTP has no connection whose end would tell.
type clientTracker struct {
	server *Server
	next   http.Handler

	mu sync.Mutex
	// clients are keyed by the id of their MCP session.
	clients map[string]*httpClient
}

type httpClient struct {
	openRequests    int
	hasOpenedStream bool
	// idle runs while no request is open.
	idle *time.Timer
}

func trackClients(server *Server, next http.Handler) http.Handler {
	return &clientTracker{server: server, next: next, clients: map[string]*httpClient{}}
}

func (c *clientTracker) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	id := request.Header.Get(sessionHeader)
	if id == "" {
		c.serveFirstRequest(w, request)
		return
	}
	client := c.beginRequest(id, request)
	defer c.endRequest(client)
	if request.Method == http.MethodDelete {
		c.closeTerminalsOf(id)
	}
	c.next.ServeHTTP(w, request)
}

// serveFirstRequest learns the client's id from the response, and counts the request afterwards.
func (c *clientTracker) serveFirstRequest(w http.ResponseWriter, request *http.Request) {
	c.next.ServeHTTP(w, request)
	if id := w.Header().Get(sessionHeader); id != "" {
		client := c.beginRequest(id, request)
		c.endRequest(client)
	}
}

func (c *clientTracker) beginRequest(id string, request *http.Request) *httpClient {
	c.mu.Lock()
	defer c.mu.Unlock()
	client, known := c.clients[id]
	if !known {
		client = &httpClient{idle: time.AfterFunc(idleLimitWithoutStream, func() { c.drop(id) })}
		c.clients[id] = client
	}
	client.idle.Stop()
	client.openRequests++
	if request.Method == http.MethodGet {
		client.hasOpenedStream = true
	}
	return client
}

func (c *clientTracker) endRequest(client *httpClient) {
	c.mu.Lock()
	defer c.mu.Unlock()
	client.openRequests--
	if client.openRequests > 0 {
		return
	}
	if client.hasOpenedStream {
		client.idle.Reset(idleLimitWithStream)
	} else {
		client.idle.Reset(idleLimitWithoutStream)
	}
}

// drop ends the programs and the MCP session of a client that has gone.
func (c *clientTracker) drop(id string) {
	c.mu.Lock()
	delete(c.clients, id)
	c.mu.Unlock()
	c.closeTerminalsOf(id)
	for session := range c.server.protocol.Sessions() {
		if session.ID() == id {
			session.Close()
		}
	}
}

// closeTerminalsOf must come before the end of the client's MCP session. That waits for the calls in progress,
// which may be waiting for these programs.
func (c *clientTracker) closeTerminalsOf(id string) {
	c.server.closeTerminals(func(t *terminal) bool { return t.owner.ID() == id })
}
