package server

import (
	"context"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/thread"
)

// object is a JSON object.
type object = map[string]any

// call runs a method of the table with a client's raw parameters. The daemon makes every call through call or
// invoke, so that the store learns of each session that opens or closes. onQueued is called before the call waits for
// anything, when it has its place in its session's input queue.
func (d *Daemon) call(ctx context.Context, caller *api.Client, request api.Request, onQueued func()) (any, error) {
	reply, rest := caller.Start(request)
	onQueued()
	if reply == nil {
		reply = new(rest(ctx))
	}
	if !reply.OK {
		return nil, reply.Error
	}
	d.updateStore(reply.Result)
	return reply.Result, nil
}

// invoke is like call, for parameters that the daemon builds itself. The method's result has the type R.
func invoke[R any](ctx context.Context, d *Daemon, method string, params object) (R, error) {
	result, err := api.Invoke[R](ctx, d.client, method, params)
	if err == nil {
		d.updateStore(result)
	}
	return result, err
}

// updateStore tells the store if a method's result shows that sessions have opened or closed, or that a conversation
// has come to a point that its client relies on.
func (d *Daemon) updateStore(result any) {
	switch result := result.(type) {
	case *api.SpawnResult:
		d.store.Follow(d.running, result.Session)
	case *api.AgentResult:
		d.store.Follow(d.running, result.Session)
	case *api.CloseResult, *api.CloseAllResult:
		d.store.ForgetClosed()
	case *api.Turn, *api.Applied:
		d.store.SaveThreads()
	case api.ThreadState:
		if result.State.Status.Phase == thread.Idle {
			d.store.SaveThreads()
		}
	}
}
