package mcp

import (
	"context"
	"encoding/json"

	"github.com/tuiharness/tuiharness/core/api"
)

// object is a JSON object.
type object = map[string]any

// Table is the method table, in this process or in a daemon.
type Table interface {
	// Call decodes the method's result into result, unless that is nil.
	Call(ctx context.Context, method string, params map[string]any, result any) error
}

// InProcess returns a table whose sessions live in this process.
func InProcess(environ func() []string) Table {
	return inProcess{client: api.NewRegistry(environ).NewClient()}
}

type inProcess struct{ client *api.Client }

func (t inProcess) Call(ctx context.Context, method string, params map[string]any, result any) error {
	value, err := api.Invoke[any](ctx, t.client, method, params)
	if err != nil || result == nil {
		return err
	}
	return convert(value, result)
}

// convert copies a value into another type that has the same form in JSON.
func convert(from, to any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, to)
}
