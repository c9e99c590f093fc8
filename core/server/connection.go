package server

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/creachadair/jrpc2"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// MaxMessageBytes bounds one JSON-RPC message. It leaves room for the envelope around the largest parameters.
const MaxMessageBytes = api.MaxRequestBytes + 64<<10

const (
	// maxCallsAtOnce applies to each connection. Further calls wait for one to end.
	maxCallsAtOnce = 1024
	// writeLimit is how long a client may take to read one message before it is dropped.
	writeLimit = 10 * time.Second
	// applicationError is the JSON-RPC code of every error of the catalog. The error itself is in the data.
	applicationError = -32000
)

// handler runs one method on the JSON of its parameters.
type handler = func(ctx context.Context, params []byte) (any, error)

// rpcProtocol is the set of JSON-RPC methods that one path serves.
type rpcProtocol struct {
	// lookUp returns nil for an unknown method.
	lookUp func(c *connection, method string) handler
	// errorData returns what goes into the data of a JSON-RPC error.
	errorData func(*fault.Error) any
}

// connection is one JSON-RPC client. Its sessions outlive it, except those that it owns or has in a group.
type connection struct {
	daemon   *Daemon
	protocol rpcProtocol
	// caller is this connection's own client of the table, so that its close_all ends only what it has started.
	caller *api.Client
	socket *websocket.Conn
	rpc    *jrpc2.Server
	// ctx ends when the client has gone or the daemon shuts down, and with it every call in progress.
	ctx    context.Context
	hangUp context.CancelFunc

	subscriptions subscriptions

	mu sync.Mutex
	// owned has the sessions that the client has asked to end with this connection.
	owned []int64
}

// serveRPC returns a handler that upgrades a request to a WebSocket and serves it until the client has gone.
func (d *Daemon) serveRPC(protocol rpcProtocol) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		socket, err := websocket.Accept(w, request, nil)
		if err != nil {
			return // Accept has answered the request.
		}
		socket.SetReadLimit(MaxMessageBytes)
		c := &connection{daemon: d, protocol: protocol, caller: d.registry.NewClient(), socket: socket}
		c.serve()
		c.closeOwnSessions()
	}
}

func (c *connection) serve() {
	c.ctx, c.hangUp = context.WithCancel(c.daemon.running)
	defer c.hangUp()
	c.rpc = jrpc2.NewServer(c, &jrpc2.ServerOptions{
		AllowPush:      true,
		DisableBuiltin: true,
		Concurrency:    maxCallsAtOnce,
		NewContext:     func() context.Context { return c.ctx },
	})
	_ = c.rpc.Start(c).Wait() // The error only says how the client has left.
}

// closeOwnSessions runs once all of the connection's calls have returned.
func (c *connection) closeOwnSessions() {
	var closing sync.WaitGroup
	for _, session := range c.owned {
		closing.Go(func() {
			// The session may be closed already.
			_, _ = invoke[any](context.Background(), c.daemon, "close", object{"session": session})
		})
	}
	closing.Wait()
	if closedInGroups := c.caller.Leave(); closedInGroups > 0 {
		c.daemon.store.ForgetClosed()
	}
}

// Assign implements jrpc2.Assigner. It returns a handler even for an unknown method, because jrpc2 would
// otherwise refuse that request's id from then on.
func (c *connection) Assign(_ context.Context, method string) jrpc2.Handler {
	return func(ctx context.Context, request *jrpc2.Request) (any, error) {
		handle := c.protocol.lookUp(c, method)
		if handle == nil {
			return nil, jrpc2.Errorf(jrpc2.MethodNotFound, "unknown method %s", fault.Quote(method))
		}
		result, err := runRecovering(ctx, handle, []byte(request.ParamString()))
		if err != nil {
			failure := fault.From(err)
			rpcError := &jrpc2.Error{Code: applicationError, Message: failure.Message}
			return nil, rpcError.WithData(c.protocol.errorData(failure))
		}
		return result, nil
	}
}

// runRecovering turns a handler's panic into an error, so that a bug fails one call and not the daemon.
func runRecovering(ctx context.Context, handle handler, params []byte) (_ any, err error) {
	defer fault.Recover(func(failure *fault.Error) { err = failure })
	return handle(ctx, params)
}

// Send implements jrpc2's channel.Channel.
func (c *connection) Send(message []byte) error {
	ctx, cancel := context.WithTimeout(c.ctx, writeLimit)
	defer cancel()
	return c.socket.Write(ctx, websocket.MessageText, message)
}

// Recv implements jrpc2's channel.Channel.
func (c *connection) Recv() ([]byte, error) {
	_, message, err := c.socket.Read(c.ctx)
	if err != nil {
		c.hangUp()
	}
	return message, err
}

// Close implements jrpc2's channel.Channel.
func (c *connection) Close() error { return c.socket.CloseNow() }
