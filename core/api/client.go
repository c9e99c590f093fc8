package api

import (
	"bytes"
	"context"
	"reflect"

	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Registry holds the open sessions, which all of its clients share.
type Registry struct {
	handles *registry.Registry
	environ func() []string
}

// NewRegistry returns an empty registry. environ gives the default base_env, as os.Environ does. It is called
// only on the goroutine that makes a request.
func NewRegistry(environ func() []string) *Registry {
	return &Registry{handles: registry.New(), environ: environ}
}

// Reserve keeps the session handles up to id from being given out.
func (r *Registry) Reserve(id int64) { r.handles.Reserve(id) }

// StartAfter has a new registry leave the handles up to id, of every kind, to other processes.
func (r *Registry) StartAfter(id int64) { r.handles.StartAfter(id) }

// Client is one caller. It may use any session of its registry, and owns those that it spawns.
type Client struct {
	handles *registry.Registry
	// environ may be called only by Environment.inherit.
	environ func() []string
}

// NewClient returns a client that owns no session yet.
func (r *Registry) NewClient() *Client { return &Client{handles: r.handles, environ: r.environ} }

// Request is a call as a front end received it.
type Request struct {
	Method string
	// Params is a JSON object. Nothing means {}.
	Params []byte
	// Session, if set, is the session that the call is for, as if it stood in Params.
	Session *int64
}

// Call runs a request to its end.
func (c *Client) Call(ctx context.Context, request Request) Reply {
	early, rest := c.Start(request)
	if early != nil {
		return *early
	}
	return rest(ctx)
}

// Start checks a request and takes its place in the session's input queue, without blocking. It returns
// either the reply or the rest of the call, which must then be run once, from any goroutine.
func (c *Client) Start(request Request) (early *Reply, rest func(context.Context) Reply) {
	var ticket *registry.Ticket
	defer func() {
		if early != nil {
			ticket.Release()
		}
	}()
	defer fault.Recover(func(err *fault.Error) { early = new(Failure(err)) })

	method, params, target, err := c.prepare(request)
	if err != nil {
		return new(Failure(err)), nil
	}
	if method.ordered && target != nil {
		ticket = target.Inputs.Join()
	}
	current := newCall(c, target, ticket, params)
	if method.keepsRequest {
		current.request = bytes.Clone(request.Params)
	}
	if quick, ok := params.(nonBlocking); ok && ticket.IsFirst() {
		result, err := current.traced(func() (any, error) { return quick.tryNow(current) })
		if result != nil || err != nil {
			return new(replyOf(result, err)), nil
		}
	}
	return nil, func(ctx context.Context) Reply { return current.run(ctx, method, params) }
}

// nonBlocking is implemented by the parameters of calls that can often end at once. Running those on the
// caller's thread saves two thread switches, which cost more than the work does.
type nonBlocking interface {
	// tryNow runs the call if that cannot block. Otherwise it returns nil for both, and the handler goes on.
	tryNow(c *call) (result any, err error)
}

// prepare decodes a request and finds its session, which is nil for a method that takes none.
func (c *Client) prepare(request Request) (Method, any, *registry.Entry, error) {
	method, err := fault.LookUp(methods, "method", request.Method)
	if err != nil {
		return Method{}, nil, nil, err
	}
	params := reflect.New(method.Params).Interface()
	if err := decode.Params(method.Name, request.Params, params); err != nil {
		return Method{}, nil, nil, err
	}
	if inheriting, ok := params.(inheritsEnvironment); ok {
		inheriting.inherit(c.environ)
	}
	target, err := c.findTarget(request, params)
	if err == nil && method.NeedsAgent {
		err = target.RequireAgent()
	}
	return method, params, target, err
}
