package live

import (
	"context"
	"encoding/json"

	"github.com/coder/websocket"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
	"github.com/tuiharness/tuiharness/core/server/rpc"
)

// object is a JSON object.
type object = map[string]any

// caller runs one method.
type caller func(ctx context.Context, method string, params object) (any, error)

// peer is the client of one WebSocket. It gets JSON-RPC as the daemon speaks it, with the same errors and the
// method cancel. Calls run side by side, so a client awaits each input before it sends the next.
type peer struct {
	call caller
	rpc  *rpc.Server
}

// serveCalls returns when the client has gone or ctx has ended.
func serveCalls(ctx context.Context, socket *websocket.Conn, call caller) {
	defer socket.CloseNow()
	socket.SetReadLimit(server.MaxMessageBytes)
	p := &peer{call: call}
	p.rpc = rpc.NewServer(rpc.OverWebSocket(ctx, socket), p.handle)
	p.rpc.Serve(ctx)
}

func (p *peer) handle(ctx context.Context, request *rpc.Request) (any, *rpc.Error) {
	request.AdmitNext()
	result, err := p.run(ctx, request)
	if err != nil {
		failure := fault.From(err)
		return nil, &rpc.Error{Code: rpc.ApplicationError, Message: failure.Message, Data: failure}
	}
	return result, nil
}

func (p *peer) run(ctx context.Context, request *rpc.Request) (any, error) {
	var params object
	if err := json.Unmarshal(request.Params, &params); err != nil || params == nil {
		return nil, fault.New(fault.Validation, "the parameters must be an object")
	}
	if request.Method != "cancel" {
		return p.call(ctx, request.Method, params)
	}
	id, err := json.Marshal(params["id"])
	p.rpc.Cancel(id)
	return object{}, err
}
