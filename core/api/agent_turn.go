package api

import (
	"encoding/json"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Turn is the result of the methods that wait for an agent.
type Turn = agent.Turn

// onAgent refuses a session that holds no conversation.
func onAgent[P, R any](handle func(*call, *P) (R, error)) func(*call, *P) (R, error) {
	return func(c *call, p *P) (result R, err error) {
		if c.agent == nil {
			return result, fault.New(fault.Validation, "session %d holds no conversation", c.id).Suggest("Start the program with agent_launch.")
		}
		return handle(c, p)
	}
}

// TurnParams are the parameters of agent_wait and agent_interrupt.
type TurnParams struct {
	Target
	// TimeoutMs is the profile's by default.
	TimeoutMs *Millis `json:"timeout_ms"`
}

func (p TurnParams) timeout(c *call) time.Duration {
	return p.TimeoutMs.or(c.agent.Profile().Timeout())
}

// AskParams are the parameters of agent_ask.
type AskParams struct {
	TurnParams
	Prompt string `json:"prompt"`
	// Wait, if false, returns as soon as the agent has taken the prompt.
	Wait *bool `json:"wait"`
}

func ask(c *call, p *AskParams) (*Turn, error) {
	c.label = "ask " + fault.Quote(p.Prompt)
	return c.agent.Ask(c.ctx, p.Prompt, valueOr(p.Wait, true), p.timeout(c))
}

func waitIdle(c *call, p *TurnParams) (*Turn, error) {
	c.label = "wait for idle"
	return c.agent.WaitIdle(c.ctx, p.timeout(c))
}

func interrupt(c *call, p *TurnParams) (*Turn, error) {
	c.label = "interrupt"
	return c.agent.Interrupt(c.ctx, p.timeout(c))
}

// AnswerParams are the parameters of agent_answer.
type AnswerParams struct {
	TurnParams
	Approve *bool   `json:"approve"`
	Option  *string `json:"option"`
	Wait    *bool   `json:"wait"`
}

func answer(c *call, p *AnswerParams) (*Turn, error) {
	if _, err := exactlyOne("agent_answer", choice{"approve", p.Approve != nil}, choice{"option", p.Option != nil}); err != nil {
		return nil, err
	}
	switch approve := valueOr(p.Approve, false); {
	case p.Option != nil:
		c.label = "answer " + fault.Quote(*p.Option)
	case approve:
		c.label = "approve"
	default:
		c.label = "deny"
	}
	return c.agent.Answer(c.ctx, agent.Answer{Approve: p.Approve, Text: p.Option}, valueOr(p.Wait, true), p.timeout(c))
}

// EventsParams are the parameters of agent_events.
type EventsParams struct {
	TurnParams
	Name string `json:"name"`
	// Count is how many there must be before the call returns.
	Count int `json:"count"`
}

// EventsResult is the result of agent_events.
type EventsResult struct {
	Events []json.RawMessage `json:"events"`
}

func events(c *call, p *EventsParams) (*EventsResult, error) {
	found, err := c.agent.Events(c.ctx, p.Name, p.Count, p.timeout(c))
	return &EventsResult{found}, err
}
