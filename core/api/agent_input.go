package api

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// inputSettle keeps an Escape from joining the next message, without holding that up for long.
const inputSettle = 300 * time.Millisecond

// inputKeys are the keys of agentInput v1, whose bytes are the same in every mode.
var inputKeys = map[string]string{
	"enter": "\r", "esc": "\x1b", "ctrl-c": "\x03", "y": "y", "n": "n", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
}

// InputMessage is the parameters of agent_input: a whole agentInput message, as others define it.
type InputMessage struct {
	agentID, text, key string
	// problem says why nothing can be written.
	problem string
}

func (m *InputMessage) decode(message gjson.Result, _ string) error {
	data := message.Get("data")
	id, kind := data.Get("agentId"), data.Get("kind").Str
	switch m.agentID = id.Str; {
	case message.Get("type").Str != "agentInput":
		m.problem = "the message's type is not agentInput"
	case id.Type != gjson.Null && id.Str == "":
		m.problem = "agentId is not a name"
	case kind == "text":
		m.text = strings.TrimSpace(data.Get("text").Str)
	case kind != "key":
		m.problem = "unknown kind " + fault.Quote(kind)
	default:
		if m.key = inputKeys[data.Get("key").Str]; m.key == "" {
			m.problem = "unknown key " + fault.Quote(data.Get("key").Str)
		}
	}
	return nil
}

// route finds the message's session, or returns nil and sets the problem.
func (m *InputMessage) route(r *Registry) *entry {
	if m.problem == "" && m.text+m.key == "" {
		m.problem = "the text is empty"
	}
	if m.problem != "" {
		return nil
	}
	live := slices.DeleteFunc(r.all(), func(e *entry) bool {
		view, err := e.session.View(0)
		return err != nil || view.Exit != nil
	})
	slices.Reverse(live)
	choices := []func(*entry) bool{
		func(e *entry) bool { return e.id == r.focused.Load() },
		func(e *entry) bool { return e.agentKind() == "claude" },
	}
	if m.agentID != "" {
		choices = []func(*entry) bool{func(e *entry) bool { return e.name == m.agentID }}
	}
	for _, chosen := range choices {
		if index := slices.IndexFunc(live, chosen); index >= 0 {
			return live[index]
		}
	}
	switch agents := slices.DeleteFunc(live, func(e *entry) bool { return e.agentKind() == "" }); {
	case m.agentID != "":
		m.problem = "no live session has the name " + fault.Quote(m.agentID)
	case len(agents) == 0:
		m.problem = "no agent is live"
	case len(agents) > 1:
		m.problem = "several agents are live, and none has the focus"
	default:
		return agents[0]
	}
	return nil
}

// agentKind is claude, codex, repl or, for any other program, "".
func (e *entry) agentKind() string {
	switch program := filepath.Base(e.command[0]); {
	case e.agent != nil && e.agent.Profile().Format != "":
		return e.agent.Profile().Format
	case program == "claude" || program == "codex":
		return program
	case e.agent != nil:
		return "repl"
	}
	return ""
}

// InputResult is the result of agent_input.
type InputResult struct {
	Written bool  `json:"written"`
	Session int64 `json:"session,omitzero"`
	// Reason says why not.
	Reason string `json:"reason,omitzero"`
}

func agentInput(c *call, m *InputMessage) (InputResult, error) {
	if c.entry == nil {
		return InputResult{Reason: m.problem}, nil
	}
	c.label = "agent input " + fault.Quote(m.text+m.key)
	_, err := c.session.Send(c.ctx, func(_ *screen.Frame, modes screen.Modes) (string, error) {
		switch {
		case m.key != "":
			return m.key, nil
		case modes.BracketedPaste: // Claude Code submits only some prompts at LF CR
			return input.Paste(m.text, modes) + "\r", nil
		}
		return m.text + "\n\r", nil
	}, session.Delivery{Timeout: c.timeout(nil), Settle: session.Settle{Limit: inputSettle}})
	if err != nil && c.ctx.Err() == nil {
		return InputResult{Session: c.id, Reason: fault.From(err).Headline()}, nil
	}
	return InputResult{Written: true, Session: c.id}, err
}

func focus(c *call, _ *Target) (struct{}, error) {
	c.client.registry.focused.Store(c.id)
	return struct{}{}, nil
}
