package server

import (
	"context"
	"encoding/json"
	"os"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// shutdownDelay is how long the daemon waits for the client that has asked it to stop to hang up.
const shutdownDelay = time.Second

// tableProtocol is what /v1 serves: the method table and daemonMethods.
var tableProtocol = rpcProtocol{
	lookUp:    (*connection).tableHandler,
	errorData: func(err *fault.Error) any { return err },
}

type daemonMethod func(c *connection, ctx context.Context, params []byte) (any, error)

// daemonMethods concern the daemon or the connection, so the method table does not have them. None of them waits.
var daemonMethods = map[string]daemonMethod{
	"ping":        decoding((*connection).ping),
	"shutdown":    decoding((*connection).shutdown),
	"own":         decoding((*connection).own),
	"cancel":      (*connection).cancelCall,
	"subscribe":   decoding((*connection).subscribeToScreen),
	"unsubscribe": decoding((*connection).unsubscribeFromScreen),
}

// decoding decodes a method's parameters into a P, as strictly as the table does.
func decoding[P any](run func(*connection, context.Context, *P) (any, error)) daemonMethod {
	return func(c *connection, ctx context.Context, raw []byte) (any, error) {
		params := new(P)
		if err := api.Decode(raw, params); err != nil {
			return nil, err
		}
		return run(c, ctx, params)
	}
}

func (c *connection) tableHandler(method string, admitNext func()) handler {
	if run, ok := daemonMethods[method]; ok {
		return func(ctx context.Context, params []byte) (any, error) { return run(c, ctx, params) }
	}
	if !api.IsMethod(method) {
		return nil
	}
	return func(ctx context.Context, params []byte) (any, error) {
		return c.daemon.call(ctx, c.caller, api.Request{Method: method, Params: params}, admitNext)
	}
}

// ping describes the daemon, so that a client can tell whether it has the version and settings that it wants.
func (c *connection) ping(context.Context, *struct{}) (any, error) {
	return object{
		"status":    "ok",
		"version":   api.Version,
		"pid":       os.Getpid(),
		"tcp":       c.daemon.TCPAddr(),
		"tls":       c.daemon.CertFile != "",
		"origins":   c.daemon.Origins,
		"state_dir": c.daemon.StateDir,
		"skipped":   c.daemon.store.Skipped(),
	}, nil
}

// shutdown stops the daemon once the caller has hung up or a moment has passed, so that the reply gets through.
func (c *connection) shutdown(context.Context, *struct{}) (any, error) {
	context.AfterFunc(c.ctx, c.daemon.stop)
	time.AfterFunc(shutdownDelay, c.daemon.stop)
	return struct{}{}, nil
}

// own makes a session end with this connection.
func (c *connection) own(ctx context.Context, params *api.Target) (any, error) {
	// Reading fails if the parameters name no open session.
	if _, err := invoke[any](ctx, c.daemon, "read", object{"session": params.Session}); err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.owned = append(c.owned, *params.Session)
	return struct{}{}, nil
}

// cancelCall cancels another call of this connection. A JSON-RPC id is a number or a string, so it stays raw.
func (c *connection) cancelCall(_ context.Context, raw []byte) (any, error) {
	var params struct {
		ID json.RawMessage `json:"id"`
	}
	if err := json.Unmarshal(raw, &params); err != nil || params.ID == nil {
		return nil, fault.New(fault.Validation, `cancel needs the field "id", that of a call in progress`)
	}
	c.rpc.Cancel(params.ID)
	return struct{}{}, nil
}

func (c *connection) subscribeToScreen(ctx context.Context, params *api.Target) (any, error) {
	id, err := c.subscribe(ctx, params.Session, func(id int64, update *api.Update) (string, any) {
		return "screen", object{"subscription": id, "session": params.Session, "screen": update.Screen}
	})
	if err != nil {
		return nil, err
	}
	return object{"subscription": id}, nil
}

type unsubscribeParams struct {
	Subscription int64 `json:"subscription"`
}

func (c *connection) unsubscribeFromScreen(_ context.Context, params *unsubscribeParams) (any, error) {
	return struct{}{}, c.subscriptions.end(params.Subscription)
}
