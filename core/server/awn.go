package server

import (
	"context"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/server/awn"
)

// awnProtocol is what awn's clients get. They connect on any path.
var awnProtocol = rpcProtocol{
	lookUp:    func(c *connection, method string) handler { return awn.Handler(awnHost{connection: c}, method) },
	errorData: awn.ErrorData,
}

// awnHost implements awn.Host for one connection.
type awnHost struct{ connection *connection }

func (h awnHost) Invoke(ctx context.Context, method string, params object) (any, error) {
	return invoke[any](ctx, h.connection.daemon, method, params)
}

func (h awnHost) Subscribe(ctx context.Context, session int64, notification awn.Notification) (int64, error) {
	return h.connection.subscribe(ctx, &session, func(_ int64, update *api.Update) (string, any) {
		return notification(update)
	})
}

func (h awnHost) Unsubscribe(id int64) error { return h.connection.subscriptions.end(id) }

func (h awnHost) RecordingPath() string { return RecordingPath(h.connection.daemon.StateDir) }
