package custom

import (
	"cmp"
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/agent/profile"
)

// format reads a transcript by the profile's paths.
type format struct{ paths profile.Records }

// ReadHook takes only the transcript's path, where the agent has hooks in the common shape.
func (format) ReadHook(payload gjson.Result) adapter.Hook {
	return adapter.Hook{Transcript: adapter.ReadCommonHook(payload).Transcript}
}

func (format) SubagentTranscript(adapter.SubagentCall) string { return "" }

func (f format) ReadRecord(line gjson.Result) []event.Record {
	var records []event.Record
	if prompt := textOf(find(line, f.paths.Prompt)); prompt != "" {
		records = append(records, event.PromptRecorded{Text: prompt})
	}
	if reply := textOf(find(line, f.paths.Reply)); reply != "" {
		records = append(records, event.Said{Text: reply})
	}
	for _, call := range find(line, f.paths.Calls) {
		if name := call.Get("name").Str; name != "" {
			input := json.RawMessage(cmp.Or(call.Get("input").Str, call.Get("input").Raw))
			records = append(records, event.ToolCalled{CallID: call.Get("id").String(), Name: name, Input: input})
		}
	}
	for _, result := range find(line, f.paths.Results) {
		failure := result.Get("error")
		records = append(records, event.ToolReturned{
			CallID:  result.Get("id").String(),
			Output:  cmp.Or(wire.TextOf(result.Get("output")), failure.Str),
			IsError: failure.Str != "" || failure.Bool(),
		})
	}
	return records
}

// find applies a path to a list that has only the line, so that the path can start with a query such as
// #(type=="user"). It returns the items of a list, or else the one value.
func find(line gjson.Result, path string) []gjson.Result {
	if path == "" {
		return nil
	}
	return gjson.Get("["+line.Raw+"]", path).Array()
}

func textOf(pieces []gjson.Result) string {
	text := ""
	for _, piece := range pieces {
		text += piece.Str
	}
	return text
}
