package rpc

import (
	"context"
	"time"

	"github.com/coder/websocket"
)

// WriteLimit is how long a client may take to read one message before it is dropped.
const WriteLimit = 10 * time.Second

// OverWebSocket returns a transport that fails once ctx has ended.
func OverWebSocket(ctx context.Context, socket *websocket.Conn) Transport {
	return webSocket{ctx: ctx, socket: socket}
}

type webSocket struct {
	ctx    context.Context
	socket *websocket.Conn
}

func (w webSocket) Send(message []byte) error {
	ctx, cancel := context.WithTimeout(w.ctx, WriteLimit)
	defer cancel()
	return w.socket.Write(ctx, websocket.MessageText, message)
}

func (w webSocket) Receive() ([]byte, error) {
	_, message, err := w.socket.Read(w.ctx)
	return message, err
}
