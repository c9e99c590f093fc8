package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/creachadair/jrpc2"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	// maxMessageBytes leaves room around the largest parameters.
	maxMessageBytes = api.MaxRequestBytes + 64<<10
	// maxCallsAtOnce is per connection. Further calls wait for one to end.
	maxCallsAtOnce = 1024
	// writeLimit is how long a client may take to read one message before it is dropped.
	writeLimit = 10 * time.Second
	// applicationError is the JSON-RPC code of every error of the catalog, which is then the error's data.
	applicationError = -32000
)

// connection is one client. Its sessions outlive it, but for those that it owns or has in a group.
type connection struct {
	*Daemon
	// caller has what this connection has started, so that its close_all ends no other's.
	caller *api.Client
	ctx    context.Context
	hangUp context.CancelFunc
	socket *websocket.Conn
	rpc    *jrpc2.Server

	mu               sync.Mutex
	lastSubscription int64
	subscriptions    map[int64]context.CancelFunc
	owned            []int64
}

type handler func(ctx context.Context, params []byte) (any, error)

// dialect is the methods of one path.
type dialect struct {
	lookUp func(method string) handler
	// data gives the data of a JSON-RPC error.
	data func(*fault.Error) any
}

func (d *Daemon) serveConnection(w http.ResponseWriter, request *http.Request) {
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return // Accept has answered
	}
	socket.SetReadLimit(maxMessageBytes)
	c := &connection{Daemon: d, caller: d.registry.NewClient(), socket: socket, subscriptions: map[int64]context.CancelFunc{}}
	c.ctx, c.hangUp = context.WithCancel(d.running)
	defer c.hangUp()
	methods := dialect{c.awnMethod, awnErrorData}
	if request.URL.Path == "/v1" {
		methods = dialect{c.tableMethod, func(err *fault.Error) any { return err }}
	}
	c.rpc = jrpc2.NewServer(methods, &jrpc2.ServerOptions{
		AllowPush: true, DisableBuiltin: true, Concurrency: maxCallsAtOnce, NewContext: func() context.Context { return c.ctx },
	})
	_ = c.rpc.Start(c).Wait() // how a client left is of no interest
	var closing sync.WaitGroup
	for _, session := range c.owned {
		closing.Go(func() { _, _ = invoke[any](context.Background(), d, "close", object{"session": session}) }) // it may be closed already
	}
	closing.Wait()
	if c.caller.Leave() > 0 {
		d.store.forgetClosed()
	}
}

// Assign implements jrpc2.Assigner.
func (d dialect) Assign(_ context.Context, method string) jrpc2.Handler {
	handle := d.lookUp(method)
	if handle == nil { // given no handler, jrpc2 would refuse the request's id from then on
		return func(context.Context, *jrpc2.Request) (any, error) {
			return nil, jrpc2.Errorf(jrpc2.MethodNotFound, "unknown method %s", fault.Quote(method))
		}
	}
	return func(ctx context.Context, request *jrpc2.Request) (result any, err error) {
		defer func() {
			if err != nil {
				failure := fault.From(err)
				err = (&jrpc2.Error{Code: applicationError, Message: failure.Message}).WithData(d.data(failure))
			}
		}()
		defer fault.Recover(func(failure *fault.Error) { err = failure })
		return handle(ctx, []byte(request.ParamString()))
	}
}

// Send, Recv and Close make the connection a jrpc2 channel.
func (c *connection) Send(message []byte) error {
	ctx, cancel := context.WithTimeout(c.ctx, writeLimit)
	defer cancel()
	return c.socket.Write(ctx, websocket.MessageText, message)
}

func (c *connection) Recv() ([]byte, error) {
	_, message, err := c.socket.Read(c.ctx)
	if err != nil {
		c.hangUp()
	}
	return message, err
}

func (c *connection) Close() error { return c.socket.CloseNow() }

// taking decodes a handler's parameters strictly.
func taking[P any](handle func(context.Context, *P) (any, error)) handler {
	return func(ctx context.Context, raw []byte) (any, error) {
		params := new(P)
		if err := api.Decode(raw, params); err != nil {
			return nil, err
		}
		return handle(ctx, params)
	}
}

type object = map[string]any

// tableMethod gives the methods of /v1: the table's, and those that concern the daemon or the connection.
func (c *connection) tableMethod(method string) handler {
	switch method {
	case "ping":
		return taking(func(context.Context, *struct{}) (any, error) {
			return object{"status": "ok", "version": api.Version, "pid": os.Getpid(), "tcp": c.TCPAddr(), "tls": c.CertFile != "", "origins": c.Origins, "state_dir": c.StateDir, "skipped": c.store.skipped}, nil
		})
	case "shutdown":
		return taking(func(context.Context, *struct{}) (any, error) {
			context.AfterFunc(c.ctx, c.stop) // as soon as the caller has its reply and has hung up
			time.AfterFunc(time.Second, c.stop)
			return struct{}{}, nil
		})
	case "own":
		return taking(c.own)
	case "cancel":
		return c.cancelCall
	case "subscribe":
		return taking(func(ctx context.Context, p *api.Target) (any, error) {
			id, err := c.subscribe(ctx, p.Session, func(id int64, update *api.Update) (string, any) {
				return "screen", object{"subscription": id, "session": p.Session, "screen": update.Screen}
			})
			return object{"subscription": id}, err
		})
	case "unsubscribe":
		return taking(func(_ context.Context, p *struct {
			Subscription int64 `json:"subscription"`
		}) (any, error) {
			return struct{}{}, c.unsubscribe(p.Subscription)
		})
	}
	if !api.IsMethod(method) {
		return nil
	}
	return func(ctx context.Context, params []byte) (any, error) { return c.call(ctx, c.caller, method, params) }
}

func (c *connection) cancelCall(_ context.Context, raw []byte) (any, error) {
	var params struct {
		ID json.RawMessage `json:"id"`
	}
	if err := json.Unmarshal(raw, &params); err != nil || params.ID == nil {
		return nil, errors.Join(fault.New(fault.Validation, `cancel needs the field "id", that of a call in progress`), err)
	}
	c.rpc.CancelRequest(string(params.ID))
	return struct{}{}, nil
}

func (c *connection) own(ctx context.Context, p *api.Target) (any, error) {
	if _, err := invoke[any](ctx, c.Daemon, "read", object{"session": p.Session}); err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.owned = append(c.owned, *p.Session)
	return struct{}{}, nil
}
