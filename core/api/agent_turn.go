package api

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
)

func init() {
	register("agent_ask", "Submit a prompt, and wait until its turn ends or needs an answer.", ask,
		needsAgent, boundAs("ask"))
	register("agent_wait", "Wait until the agent is idle or needs an answer, and return the latest turn.", waitIdle,
		needsAgent, boundAs("wait_for_idle"))
	register("agent_interrupt", "Stop the turn that is running, and return it.", interrupt,
		needsAgent, boundAs("interrupt"))
	register("agent_answer", "Approve, deny or answer the agent's dialog, and wait as agent_ask does.", answer,
		needsAgent)
	register("agent_events", "Return the agent's hook events.", events, needsAgent)
}

// Turn is the result of the methods that wait for an agent.
type Turn = agent.Turn

// Dialog is what a turn waits at, and the value of its thread's interrupt.
type Dialog = agent.Dialog

// TurnParams are the parameters of agent_wait and agent_interrupt.
type TurnParams struct {
	Target
	// TimeoutMs is how long the call may wait.
	TimeoutMs *Millis `json:"timeout_ms" otherwise:"the profile's"`
}

func (p TurnParams) timeout(c *call) time.Duration {
	return p.TimeoutMs.Or(c.Agent.Profile().Timeout())
}

// AskParams are the parameters of agent_ask.
type AskParams struct {
	TurnParams
	// Prompt is the text to submit. A coding agent runs one that starts with "!" as a command, with no approval.
	Prompt string `json:"prompt" required:"true"`
	// Wait waits for the turn. Without it, the call returns as soon as the agent has taken the input.
	Wait bool `json:"wait" default:"true"`
}

func ask(c *call, p *AskParams) (*Turn, error) {
	c.label = "ask " + fault.Quote(p.Prompt)
	return c.Agent.Ask(c.ctx, p.Prompt, p.Wait, p.timeout(c))
}

func waitIdle(c *call, p *TurnParams) (*Turn, error) {
	c.label = "wait for idle"
	return c.Agent.WaitIdle(c.ctx, p.timeout(c))
}

func interrupt(c *call, p *TurnParams) (*Turn, error) {
	c.label = "interrupt"
	return c.Agent.Interrupt(c.ctx, p.timeout(c))
}

// AnswerParams are the parameters of agent_answer. It takes one of approve, option and options, or a text.
// A text may go with options where a question takes several answers.
type AnswerParams struct {
	TurnParams
	// Approve allows what the dialog asks for, this once, or refuses it.
	Approve *bool `json:"approve"`
	// Option picks one of the dialog's options, by its label or a part of it.
	Option *string `json:"option"`
	// Options are the ones to check, where a question takes several answers.
	Options []string `json:"options"`
	// Text is an answer of the caller's own, where a question takes one.
	Text *string `json:"text"`
	// Wait waits for the turn. Without it, the call returns as soon as the agent has taken the input.
	Wait bool `json:"wait" default:"true"`
}

func answer(c *call, p *AnswerParams) (*Turn, error) {
	_, err := decode.ExactlyOne("agent_answer",
		decode.Given("approve", p.Approve != nil),
		decode.Given("option", p.Option != nil),
		decode.Given("options", p.Options != nil),
		decode.Given("text", p.Text != nil && p.Option == nil && p.Options == nil),
	)
	if err != nil {
		return nil, err
	}
	given := agent.Answer{Approve: p.Approve, Options: p.Options, Text: p.Text}
	if p.Option != nil {
		given.Options = []string{*p.Option}
	}
	switch {
	case p.Approve == nil:
		c.label = "answer " + fault.Quote(strings.Join(given.Texts(), ", "))
	case *p.Approve:
		c.label = "approve"
	default:
		c.label = "deny"
	}
	return c.Agent.Answer(c.ctx, given, p.Wait, p.timeout(c))
}

// EventsParams are the parameters of agent_events.
type EventsParams struct {
	TurnParams
	// Name keeps the events of one kind, such as "PreToolUse".
	Name string `json:"name" otherwise:"all kinds"`
	// Count is how many events there must be before the call returns.
	Count int `json:"count" default:"0"`
}

// EventsResult is the result of agent_events.
type EventsResult struct {
	// Events are the payloads that the agent gave its hooks, oldest first.
	Events []json.RawMessage `json:"events"`
}

func events(c *call, p *EventsParams) (*EventsResult, error) {
	found, err := c.Agent.Events(c.ctx, p.Name, p.Count, p.timeout(c))
	return &EventsResult{Events: found}, err
}
