package server

import (
	"context"
	"io"
	"net/http"

	"github.com/coder/websocket"

	"github.com/tuiharness/tuiharness/core/api"
)

const inputPath = "/v1/agent-input"

// serveInput takes bare agentInput messages. As in the protocol, nothing goes back.
func (d *Daemon) serveInput(w http.ResponseWriter, request *http.Request) {
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return // Accept has answered
	}
	defer socket.CloseNow()
	_ = ReadMessages(d.running, socket, func(message []byte) { // how a client left is of no interest
		_, _ = d.call(d.running, d.client, "agent_input", message) // a bad message is dropped, and the connection stays
	})
}

// ReadMessages hands over each message in turn, until the connection ends. One that is too long is
// cut short, which makes it malformed but leaves the connection open.
func ReadMessages(ctx context.Context, socket *websocket.Conn, take func(message []byte)) error {
	socket.SetReadLimit(-1)
	for {
		_, reader, err := socket.Reader(ctx)
		if err != nil {
			return err
		}
		message, err := io.ReadAll(io.LimitReader(reader, api.MaxRequestBytes+1))
		if err == nil && len(message) > api.MaxRequestBytes {
			_, err = io.Copy(io.Discard, reader)
		}
		if err != nil {
			return err
		}
		take(message)
	}
}
