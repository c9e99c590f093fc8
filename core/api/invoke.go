package api

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Invoke calls the table from Go. R is the type of the method's result, or an interface such as any that it
// implements. With another type, the method is not run. params may be nil.
func Invoke[R any](ctx context.Context, client *Client, method string, params map[string]any) (R, error) {
	var none R
	wanted := reflect.TypeFor[R]()
	if known, ok := methods[method]; ok && !canHold(wanted, known.Result) {
		return none, fault.New(fault.Validation, "the result of %s is a %v, not a %v", method, known.Result, wanted)
	}
	if params == nil {
		params = map[string]any{}
	}
	encoded, err := json.Marshal(params)
	if err != nil {
		return none, fault.New(fault.Validation, "the parameters of %s are not JSON values: %v", method, err)
	}
	reply := client.Call(ctx, Request{Method: method, Params: encoded})
	if !reply.OK {
		return none, reply.Error
	}
	return reply.Result.(R), nil
}

// canHold reports whether a type assertion to wanted succeeds on a value of the type actual.
func canHold(wanted, actual reflect.Type) bool {
	if wanted.Kind() == reflect.Interface {
		return actual.Implements(wanted)
	}
	return wanted == actual
}
