package server

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/server/awn"
)

// awnProtocol is what awn's clients get. They connect on any path.
var awnProtocol = rpcProtocol{lookUp: (*connection).awnHandler, errorData: awn.ErrorData}

func (d *Daemon) serveAwn(w http.ResponseWriter, request *http.Request) {
	isWebSocket := request.Header.Get("Upgrade") != ""
	if isWebSocket && d.OnAwnClient != nil {
		d.OnAwnClient()
	}
	d.serveRPC(awnProtocol)(w, request)
}

func (c *connection) awnHandler(method string, admitNext func()) handler {
	return awn.Handler(awnHost{connection: c, admitNext: admitNext}, method)
}

// awnHost implements awn.Host for one request.
type awnHost struct {
	connection *connection
	admitNext  func()
}

func (h awnHost) Query(ctx context.Context, method string, params object) (any, error) {
	return invoke[any](ctx, h.connection.daemon, method, params)
}

func (h awnHost) Invoke(ctx context.Context, method string, params object) (any, error) {
	encoded, err := json.Marshal(params)
	if err != nil {
		return nil, err
	}
	daemon := h.connection.daemon
	return daemon.call(ctx, daemon.client, api.Request{Method: method, Params: encoded}, h.admitNext)
}

func (h awnHost) Subscribe(ctx context.Context, session int64, notification awn.Notification) (int64, error) {
	return h.connection.subscribe(ctx, &session, func(_ int64, update *api.Update) (string, any) {
		return notification(update)
	})
}

func (h awnHost) Unsubscribe(id int64) error { return h.connection.subscriptions.end(id) }

func (h awnHost) RecordingPath() string { return RecordingPath(h.connection.daemon.StateDir) }
