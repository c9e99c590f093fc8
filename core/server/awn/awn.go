// Package awn translates the JSON-RPC methods of awn (github.com/Tom-De-Santa-FOSS/awn) into calls of the method
// table, so that awn's clients work with the daemon.
package awn

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// object is a JSON object.
type object = map[string]any

// Host is what the translation needs of the daemon, on behalf of one request.
type Host interface {
	// Invoke calls a method of the table, and returns its result. The client's next request may start as soon as
	// this call has its place in the session's input queue.
	Invoke(ctx context.Context, method string, params map[string]any) (any, error)
	// Query is like Invoke for a method that answers at once, but does not let the next request overtake this one.
	Query(ctx context.Context, method string, params map[string]any) (any, error)
	// Subscribe notifies the client of each update of a session, and returns the subscription's id.
	Subscribe(ctx context.Context, session int64, notification Notification) (int64, error)
	// Unsubscribe ends a subscription.
	Unsubscribe(id int64) error
	// RecordingPath returns a new name for a recording that was given none.
	RecordingPath() string
}

// Notification words an update as a JSON-RPC notification.
type Notification func(update *api.Update) (method string, params any)

// Handler returns the function that serves one of awn's methods, or nil if awn has no such method.
func Handler(host Host, name string) func(ctx context.Context, params []byte) (any, error) {
	method, ok := methods[name]
	if !ok {
		return nil
	}
	return func(ctx context.Context, params []byte) (any, error) {
		c := call{ctx: ctx, host: host, params: gjson.ParseBytes(params)}
		if err := checkNumbers(c.params); err != nil {
			return nil, err
		}
		return method(c)
	}
}

// ErrorData returns an error as awn's clients expect it. They decode its context as a map of strings, so that
// keeps only the plain values.
func ErrorData(err *fault.Error) any {
	flat := *err
	flat.Context = object{}
	for key, value := range err.Context {
		switch value.(type) {
		case string, int, int64:
			flat.Context[key] = fmt.Sprint(value)
		}
	}
	return flat
}

// call is one request of an awn client.
type call struct {
	ctx    context.Context
	host   Host
	params gjson.Result
	// session is the one that the request's id names, if the method takes an id.
	session int64
}

// invoke calls a method of the table whose result has the type R.
func invoke[R any](c call, method string, params object) (R, error) {
	result, err := c.host.Invoke(c.ctx, method, params)
	if err != nil {
		var none R
		return none, err
	}
	return result.(R), nil
}

// invokeOnSession is invoke for the call's session.
func invokeOnSession[R any](c call, method string, params object) (R, error) {
	params["session"] = c.session
	return invoke[R](c, method, params)
}

// forward calls a method of the table on the call's session. It is for the methods whose result is null in awn.
func (c call) forward(method string, params object) (any, error) {
	_, err := invokeOnSession[any](c, method, params)
	return nil, err
}

// checkNumbers checks the parameters that this package reads as numbers, because gjson would take any other
// value for 0. The table checks those that are passed on.
func checkNumbers(params gjson.Result) error {
	for _, name := range []string{"repeat", "row", "col", "button"} {
		if kind := params.Get(name).Type; kind != gjson.Number && kind != gjson.Null {
			return fault.New(fault.Validation, "%s must be a number", name)
		}
	}
	return nil
}

// zeroValues are what awn's clients send for a field that they leave out.
var zeroValues = []string{`""`, "0", "false", "null"}

func isSet(value gjson.Result) bool {
	return value.Exists() && !slices.Contains(zeroValues, value.Raw)
}

// pick copies those of the named fields that are set.
func pick(from gjson.Result, names ...string) object {
	picked := object{}
	for _, name := range names {
		if value := from.Get(name); isSet(value) {
			picked[name] = json.RawMessage(value.Raw)
		}
	}
	return picked
}
