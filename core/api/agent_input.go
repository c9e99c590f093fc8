package api

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agentinput"
	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

func init() {
	register("agent_input", "Type an agentInput message into the session that it is for.", agentInput, ordered)
	register("focus", "Make a session the one that agentInput goes to by default.", focus)
}

// inputSettleLimit keeps an Escape from joining the next message, without holding that message up for long.
const inputSettleLimit = 300 * time.Millisecond

// InputMessage is the parameters of agent_input: a whole agentInput message.
type InputMessage struct {
	message agentinput.Message
	// undeliverable says why nothing can be written. That is a result of the call, not a failure.
	undeliverable error
}

// DecodeJSON implements decode.Decoder.
func (m *InputMessage) DecodeJSON(envelope gjson.Result, _ string) error {
	m.message, m.undeliverable = agentinput.Parse(envelope)
	return nil
}

// route implements routed.
func (m *InputMessage) route(r *registry.Registry) *registry.Entry {
	if m.undeliverable != nil {
		return nil
	}
	var running []*registry.Entry
	var terminals []agentinput.Terminal
	for _, e := range slices.Backward(r.All()) {
		view, err := e.Session.View(0)
		if err != nil || view.Exit != nil {
			continue
		}
		terminal := agentinput.Terminal{Name: e.Name, Focused: e.ID == r.Focused.Load(), Program: e.Command[0]}
		if e.Agent != nil {
			terminal.HasConversation = true
			terminal.Format = e.Agent.Profile().Format
		}
		running = append(running, e)
		terminals = append(terminals, terminal)
	}
	index, err := m.message.Route(terminals)
	if err != nil {
		m.undeliverable = err
		return nil
	}
	return running[index]
}

// InputResult is the result of agent_input.
type InputResult struct {
	// Written says that the message was typed.
	Written bool `json:"written"`
	// Session is the handle of the session that the message was for, if one was found.
	Session int64 `json:"session,omitzero"`
	// Reason says why the message was not typed.
	Reason string `json:"reason,omitzero"`
}

func agentInput(c *call, m *InputMessage) (InputResult, error) {
	if m.undeliverable != nil {
		return InputResult{Reason: m.undeliverable.Error()}, nil
	}
	c.label = "agent input " + fault.Quote(m.message.Text+m.message.Key)
	encode := func(_ *screen.Frame, modes screen.Modes) (string, error) { return m.message.Bytes(modes), nil }
	delivery := session.Delivery{Timeout: c.DefaultTimeout, Settle: session.Settle{Limit: inputSettleLimit}}
	_, err := c.Session.Send(c.ctx, encode, delivery)
	switch {
	case err == nil:
		return InputResult{Written: true, Session: c.ID}, nil
	case c.ctx.Err() != nil:
		return InputResult{}, err
	default:
		return InputResult{Session: c.ID, Reason: fault.From(err).Headline()}, nil
	}
}

func focus(c *call, _ *Target) (struct{}, error) {
	c.client.handles.Focused.Store(c.ID)
	return struct{}{}, nil
}
