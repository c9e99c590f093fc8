package server

import (
	"context"
	"net/http"
	"sync"

	"github.com/coder/websocket"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server/rpc"
)

// MaxMessageBytes bounds one JSON-RPC message. It leaves room for the envelope around the largest parameters.
const MaxMessageBytes = api.MaxRequestBytes + 64<<10

// handler runs one method on the JSON of its parameters.
type handler = func(ctx context.Context, params []byte) (any, error)

// rpcProtocol is the set of JSON-RPC methods that one path serves.
type rpcProtocol struct {
	// lookUp returns nil for an unknown method. A handler that may wait calls admitNext first, once it has its
	// place in its session's input queue.
	lookUp func(c *connection, method string, admitNext func()) handler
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
	rpc    *rpc.Server
	// ctx ends when the client has gone or the daemon shuts down.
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
	defer c.socket.CloseNow()
	transport := hangingUp{Transport: rpc.OverWebSocket(c.ctx, c.socket), hangUp: c.hangUp}
	c.rpc = rpc.NewServer(transport, c.handle)
	c.rpc.Serve(c.daemon.running)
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

// handle is the connection's rpc.Handler.
func (c *connection) handle(ctx context.Context, request *rpc.Request) (any, *rpc.Error) {
	run := c.protocol.lookUp(c, request.Method, request.AdmitNext)
	if run == nil {
		return nil, rpc.Errorf(rpc.MethodNotFound, "unknown method %s", fault.Quote(request.Method))
	}
	result, err := runRecovering(ctx, run, request.Params)
	if err != nil {
		failure := fault.From(err)
		data := c.protocol.errorData(failure)
		return nil, &rpc.Error{Code: rpc.ApplicationError, Message: failure.Message, Data: data}
	}
	return result, nil
}

// runRecovering turns a handler's panic into an error, so that a bug fails one call and not the daemon.
func runRecovering(ctx context.Context, handle handler, params []byte) (_ any, err error) {
	defer fault.Recover(func(failure *fault.Error) { err = failure })
	return handle(ctx, params)
}

// hangingUp is a transport that calls hangUp as soon as the client has gone, before its calls have returned.
type hangingUp struct {
	rpc.Transport
	hangUp func()
}

func (t hangingUp) Receive() ([]byte, error) {
	message, err := t.Transport.Receive()
	if err != nil {
		t.hangUp()
	}
	return message, err
}
