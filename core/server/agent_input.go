package server

import (
	"context"
	"io"
	"net/http"

	"github.com/coder/websocket"

	"github.com/tuiharness/tuiharness/core/api"
)

// noReadLimit turns off the WebSocket library's limit, which would close the connection.
const noReadLimit = -1

// serveInput takes bare agentInput messages. The protocol has no replies, so a bad message is dropped and the
// connection stays open.
func (d *Daemon) serveInput(w http.ResponseWriter, request *http.Request) {
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return // Accept has answered the request.
	}
	defer socket.CloseNow()
	// The error only says how the client has left.
	_ = ReadMessages(d.running, socket, func(message []byte) {
		_, _ = d.call(d.running, d.client, api.Request{Method: "agent_input", Params: message}, func() {})
	})
}

// ReadMessages passes each message to take, until the connection ends. A message that is too long is cut
// short, which makes it malformed but leaves the connection open.
func ReadMessages(ctx context.Context, socket *websocket.Conn, take func(message []byte)) error {
	socket.SetReadLimit(noReadLimit)
	for {
		message, err := readMessage(ctx, socket)
		if err != nil {
			return err
		}
		take(message)
	}
}

// readMessage keeps one byte more than a request may have, so that the method table sees that it is too long.
func readMessage(ctx context.Context, socket *websocket.Conn) ([]byte, error) {
	_, reader, err := socket.Reader(ctx)
	if err != nil {
		return nil, err
	}
	message, err := io.ReadAll(io.LimitReader(reader, api.MaxRequestBytes+1))
	if err != nil {
		return nil, err
	}
	if len(message) > api.MaxRequestBytes {
		_, err = io.Copy(io.Discard, reader)
	}
	return message, err
}
