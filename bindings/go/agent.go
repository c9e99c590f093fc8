package tuiharness

import (
	"context"
	"os"

	"github.com/tuiharness/tuiharness/core/local"
)

// Agent is a coding agent or a REPL that has been launched.
type Agent struct {
	// ID names the agent's session in the methods of Client.
	ID string `json:"id"`
	// Handle is the session's handle.
	Handle int64 `json:"session"`
	// Pid is the program's process id.
	Pid int `json:"pid"`
	// Workspace is the directory in which the agent runs.
	Workspace string `json:"workspace"`
}

// LaunchAgent starts a coding agent or a REPL by the name of its profile, and waits until it is ready for Ask. An
// Option may set any parameter of the method agent_launch. Give a path there as an absolute one, because the daemon
// has another directory.
func (c *Client) LaunchAgent(ctx context.Context, profile string, options ...Option) (Agent, error) {
	own := Params{"agent": profile, "search_from": local.Absolute("."), "base_env": local.Variables(os.Environ())}
	params, err := mergeOptions(append([]Option{own}, options...))
	if err != nil {
		return Agent{}, err
	}
	var agent Agent
	if err := c.Call(ctx, "agent_launch", params, &agent); err != nil {
		return Agent{}, err
	}
	agent.ID = idOf(agent.Handle)
	return agent, nil
}

// Approve allows what the agent's dialog asks for, this once, and waits as Ask does.
func (c *Client) Approve(ctx context.Context, id string, options ...Option) (Turn, error) {
	return c.answer(ctx, id, Params{"approve": true}, options)
}

// Deny refuses what the agent's dialog asks for, and waits as Ask does.
func (c *Client) Deny(ctx context.Context, id string, options ...Option) (Turn, error) {
	return c.answer(ctx, id, Params{"approve": false}, options)
}

// Answer picks an option of the agent's dialog by its label, or gives a REPL the line that it asks for. It waits as
// Ask does.
func (c *Client) Answer(ctx context.Context, id, label string, options ...Option) (Turn, error) {
	return c.answer(ctx, id, Params{"option": label}, options)
}

// Choices are the answer to a question that takes several options, or a text of the caller's own.
type Choices struct {
	// Options are labels, or parts of them. There may be several if the dialog's Multiple is true.
	Options []string
	// Text may be given if the dialog's TakesText is true. It may go with options if Multiple is true too.
	Text string
}

// AnswerWith is Answer for several options, a text, or both. With neither, it checks none of a question's options.
func (c *Client) AnswerWith(ctx context.Context, id string, choices Choices, options ...Option) (Turn, error) {
	// The method takes a list that is null for no answer at all.
	answer := Params{"options": append([]string{}, choices.Options...)}
	if choices.Text != "" {
		answer["text"] = choices.Text
	}
	return c.answer(ctx, id, answer, options)
}

func (c *Client) answer(ctx context.Context, id string, answer Params, options []Option) (Turn, error) {
	var turn Turn
	err := c.callWithOptions(ctx, id, "agent_answer", &turn, answer, options)
	return turn, err
}
