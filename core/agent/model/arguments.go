package model

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// arguments are the input of a call, under the keys that the tool's schema has for them.
type arguments map[string]any

func (a arguments) set(tool wire.Tool, value any, keys ...string) { a[keyOf(tool, keys...)] = value }

// keyOf returns the first of the keys that the tool's schema has, or else the first.
func keyOf(tool wire.Tool, keys ...string) string {
	for _, key := range keys {
		if tool.Schema.Get("properties." + key).Exists() {
			return key
		}
	}
	return keys[0]
}

// complete gives a value to each further key that a schema requires. text is the one for a string.
func (a arguments) complete(schema gjson.Result, text string) {
	for _, key := range schema.Get("required").Array() {
		if _, isSet := a[key.Str]; !isSet {
			a[key.Str] = placeholderFor(schema.Get("properties."+gjson.Escape(key.Str)), text)
		}
	}
}

func placeholderFor(schema gjson.Result, text string) any {
	if given := schema.Get("[default,enum.0].0"); given.Exists() {
		return given.Value()
	}
	// A strict schema requires every key, and allows null for those that are optional.
	if strings.Contains(schema.Get("[type,anyOf.#.type]").Raw, `"null"`) {
		return nil
	}
	switch strings.ToLower(schema.Get("type").Str) {
	case "boolean":
		return false
	case "integer", "number":
		return schema.Get("minimum").Num
	case "array":
		return []any{}
	case "object":
		fields := arguments{}
		fields.complete(schema, text)
		return fields
	default:
		return text
	}
}

func (a arguments) callOf(tool wire.Tool) wire.Call {
	a.complete(tool.Schema, "Scripted task")
	return wire.Call{Name: tool.Name, Namespace: tool.Namespace, Input: a.encode()}
}

func (a arguments) encode() json.RawMessage {
	encoded, _ := json.Marshal(a) // It holds only values that JSON has.
	return encoded
}

// freeformCall passes a text to a tool that takes one in place of arguments.
func freeformCall(tool wire.Tool, text string) wire.Call {
	input, _ := json.Marshal(text) // A string always has an encoding.
	return wire.Call{Name: tool.Name, Namespace: tool.Namespace, Input: input, Freeform: true}
}
