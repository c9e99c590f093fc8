// Package tuiharness is a client of the tuiharness daemon. It needs no cgo.
//
// A session is named by the id that Create returned, or by its name. Errors are *Error.
package tuiharness

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/creachadair/jrpc2"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Client is one connection. It may be used from several goroutines.
type Client struct{ rpc *jrpc2.Client }

// Params are the parameters of a method, as in docs/reference/methods.md.
type Params = map[string]any

// Call runs any method, and decodes its result into result unless that is nil. Ending ctx cancels
// the call in the daemon too.
func (c *Client) Call(ctx context.Context, method string, params Params, result any) error {
	if params == nil {
		params = Params{}
	}
	for name, value := range params {
		if !isValidUTF8(value) {
			return fault.New(fault.Validation, "%s is not valid UTF-8", name)
		}
	}
	response, err := c.rpc.Call(ctx, method, params)
	if err != nil {
		return callError(ctx, method, err)
	}
	if result == nil {
		return nil
	}
	return response.UnmarshalResult(result)
}

// isValidUTF8 checks a text or a list of texts, in which encoding/json would silently replace invalid bytes.
func isValidUTF8(value any) bool {
	switch value := value.(type) {
	case string:
		return utf8.ValidString(value)
	case []string:
		return !slices.ContainsFunc(value, func(text string) bool { return !utf8.ValidString(text) })
	default:
		return true
	}
}

// callError turns the failure of a JSON-RPC call into an *Error.
func callError(ctx context.Context, method string, err error) error {
	if ctx.Err() != nil {
		return errors.Join(fault.New(fault.Cancelled, "%s was cancelled", method), ctx.Err())
	}
	if remote, ok := errors.AsType[*jrpc2.Error](err); ok {
		var failure Error
		if err := json.Unmarshal(remote.Data, &failure); err == nil && failure.Code != "" {
			return &failure
		}
		if remote.Code == jrpc2.MethodNotFound {
			return fault.New(fault.Validation, "the daemon has no method %q", method).
				Suggest("Check the name. A daemon of an older version needs tuiharness daemon stop, and a new start.")
		}
	}
	return fault.New(fault.ConnectionFailed, "the connection to the daemon was lost: %v", err)
}

// CallOn is Call for a method that takes a session. Later parameters replace earlier ones.
func (c *Client) CallOn(ctx context.Context, id, method string, result any, params ...Params) error {
	handle, err := c.Handle(ctx, id)
	if err != nil {
		return err
	}
	all := Params{}
	for _, more := range params {
		maps.Copy(all, more)
	}
	all["session"] = handle
	return c.Call(ctx, method, all, result)
}

// callWithOptions is CallOn for the methods of Client that take options, which must not contradict each other or
// the method's own parameters.
func (c *Client) callWithOptions(ctx context.Context, id, method string, result any, own Params, opts []Option) error {
	handle, err := c.Handle(ctx, id)
	if err != nil {
		return err
	}
	params, err := mergeOptions(append([]Option{{"session": handle}, own}, opts...))
	if err != nil {
		return err
	}
	return c.Call(ctx, method, params, result)
}

// Ping describes the daemon.
func (c *Client) Ping(ctx context.Context) (Status, error) {
	var status Status
	err := c.Call(ctx, "ping", nil, &status)
	return status, err
}
