package param

import (
	"cmp"
	"net/http"
	"regexp"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// ScriptedFields are one response of the scripted model: thinking, a text and tool calls, or else an error.
type ScriptedFields struct {
	// Text is what the assistant says.
	Text string `json:"text"`
	// Thinking is the reasoning that comes before the text.
	Thinking string `json:"thinking"`
	CallFields
	// Calls are several calls to make in parallel.
	Calls []CallFields `json:"calls"`
	// Capture maps names to regular expressions. In the reply, {{name}} stands for the first group of the match in
	// the newest tool result that has one.
	Capture map[string]string `json:"capture" format:"pattern"`
	// Usage has the numbers of tokens to report.
	Usage *TokenUsage `json:"usage" otherwise:"an estimate"`
	// Error is the message of an HTTP error to answer with.
	Error string `json:"error"`
	// Status is the status of that error, from 400 to 599.
	Status *int `json:"status" otherwise:"500"`
	// RetryAfterMs is the pause that the error asks for before the next attempt.
	RetryAfterMs *Millis `json:"retry_after_ms"`
	// DelayMs is the pause before each piece of the thinking and the text, or before a reply that has neither.
	DelayMs *Millis `json:"delay_ms"`
	// Chunk is the number of characters in a piece.
	Chunk *int `json:"chunk" otherwise:"a line"`
	// Hold keeps the response's stream open for ever.
	Hold bool `json:"hold"`
	// Disconnect drops the connection after the text.
	Disconnect bool `json:"disconnect"`
}

// TokenUsage is what a scripted response says about its tokens.
type TokenUsage struct {
	// Input is the size of the request, from which an agent learns how full its context is.
	Input *int `json:"input" otherwise:"an estimate"`
	// Output is the size of the response.
	Output *int `json:"output" otherwise:"an estimate"`
	// Cached is the part of the input that was read from a cache.
	Cached int `json:"cached" default:"0"`
}

// Scripted is ScriptedFields, checked. A string stands for a text alone.
type Scripted model.Reply

// DecodeJSON implements decode.Decoder.
func (s *Scripted) DecodeJSON(value gjson.Result, path string) error {
	if value.Type == gjson.String {
		return decode.Into(value, &s.Text, path)
	}
	var fields ScriptedFields
	if err := decode.Into(value, &fields, path); err != nil {
		return err
	}
	actions, actionsErr := fields.actions(path)
	captures, capturesErr := fields.captures(path)
	usage, usageErr := Or(fields.Usage, TokenUsage{}).checked(path)
	*s = Scripted{
		Thinking: fields.Thinking,
		Text:     fields.Text,
		Actions:  actions,
		Captures: captures,
		Usage:    usage,
		Error:    fields.failure(),
		Pace: wire.Pace{
			Delay:      fields.DelayMs.Or(0),
			Chunk:      Or(fields.Chunk, 0),
			Hold:       fields.Hold,
			Disconnect: fields.Disconnect,
		},
	}
	return cmp.Or(actionsErr, capturesErr, usageErr, fields.check(model.Reply(*s), path))
}

func (f *ScriptedFields) actions(path string) ([]model.Action, error) {
	calls := f.Calls
	if f.isGiven() {
		if calls != nil {
			const message = "in %s, a call cannot stand beside calls; put it into that list"
			return nil, fault.New(fault.Validation, message, path)
		}
		calls = []CallFields{f.CallFields}
	}
	var actions []model.Action
	for _, call := range calls {
		if err := call.check(path); err != nil {
			return nil, err
		}
		actions = append(actions, call.action())
	}
	return actions, nil
}

var captureName = regexp.MustCompile(`^\w+$`)

func (f *ScriptedFields) captures(path string) (map[string]*screen.Pattern, error) {
	patterns := map[string]*screen.Pattern{}
	for name, source := range f.Capture {
		if !captureName.MatchString(name) {
			const message = "in %s, the name %s of a capture may have only letters, digits and _"
			return nil, fault.New(fault.Validation, message, path, fault.Quote(name))
		}
		pattern, err := screen.Regex(source)
		if err != nil {
			return nil, err
		}
		patterns[name] = pattern
	}
	return patterns, nil
}

func (u TokenUsage) checked(path string) (model.Usage, error) {
	const maxTokens = 1 << 30
	return model.Usage(u), cmp.Or(
		decode.InRange(path+".usage.input", Or(u.Input, 0), 0, maxTokens),
		decode.InRange(path+".usage.output", Or(u.Output, 0), 0, maxTokens),
		decode.InRange(path+".usage.cached", u.Cached, 0, Or(u.Input, maxTokens)),
	)
}

func (f *ScriptedFields) failure() *model.Error {
	if f.Error == "" && f.Status == nil {
		return nil
	}
	return &model.Error{
		Status:     Or(f.Status, http.StatusInternalServerError),
		Message:    cmp.Or(f.Error, "a scripted error"),
		RetryAfter: (*time.Duration)(f.RetryAfterMs),
	}
}

func (f *ScriptedFields) check(reply model.Reply, path string) error {
	const lastErrorStatus = 599
	streams := f.Text != "" || f.Thinking != "" || f.Hold || f.Disconnect
	responds := streams || reply.Actions != nil
	switch {
	case reply.Error != nil && responds:
		const message = "in %s, an error cannot go with text, thinking, a call, hold or disconnect"
		return fault.New(fault.Validation, message, path)
	case reply.Error != nil:
		return decode.InRange("status", reply.Error.Status, http.StatusBadRequest, lastErrorStatus)
	case !responds:
		return fault.New(fault.Validation, "%s needs one of: text, %s, calls, error", path, callNames)
	case f.RetryAfterMs != nil:
		return fault.New(fault.Validation, "in %s, retry_after_ms goes only with an error", path).
			Naming("retry_after_ms")
	case f.Hold && f.Disconnect:
		return fault.New(fault.Validation, "%s takes only one of hold and disconnect", path)
	default:
		return decode.InRange(path+".chunk", Or(f.Chunk, 1), 1, decode.MaxBytes)
	}
}
