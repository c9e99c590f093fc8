// Package agentinput implements version 1 of the agentInput message, with which a remote control types into
// an agent's terminal: what a message may hold, which terminal it is for, and the bytes that it stands for.
//
// Its errors are plain reasons for the sender, since the protocol ignores a message that it cannot deliver.
package agentinput

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

// keys are the protocol's keys, whose bytes are the same in every mode of the terminal.
var keys = map[string]string{
	"enter":  "\r",
	"esc":    "\x1b",
	"ctrl-c": "\x03",
	"y":      "y",
	"n":      "n",
	"up":     "\x1b[A",
	"down":   "\x1b[B",
	"right":  "\x1b[C",
	"left":   "\x1b[D",
}

// Message is a prompt or a key for an agent.
type Message struct {
	// AgentID names the terminal, or is "".
	AgentID string
	// Text is a prompt, and Key is the bytes of a key. Exactly one of them is set.
	Text, Key string
}

// Parse reads a whole message, and ignores the fields that it does not know.
func Parse(envelope gjson.Result) (Message, error) {
	if envelope.Get("type").Str != "agentInput" {
		return Message{}, errors.New("the message's type is not agentInput")
	}
	data := envelope.Get("data")
	id := data.Get("agentId")
	if id.Type != gjson.Null && id.Str == "" {
		return Message{}, errors.New("agentId is not a name")
	}
	switch kind := data.Get("kind").Str; kind {
	case "text":
		text := strings.TrimSpace(data.Get("text").Str)
		if text == "" {
			return Message{}, errors.New("the text is empty")
		}
		return Message{AgentID: id.Str, Text: text}, nil
	case "key":
		name := data.Get("key").Str
		if keys[name] == "" {
			return Message{}, errors.New("unknown key " + fault.Quote(name))
		}
		return Message{AgentID: id.Str, Key: keys[name]}, nil
	default:
		return Message{}, errors.New("unknown kind " + fault.Quote(kind))
	}
}

// Bytes returns what to write to a terminal that is in the given modes.
func (m Message) Bytes(modes screen.Modes) string {
	switch {
	case m.Key != "":
		return m.Key
	case modes.BracketedPaste:
		// The protocol ends a prompt with LF CR, but Claude Code submits only some prompts at that.
		return input.Paste(m.Text, modes) + "\r"
	default:
		return m.Text + "\n\r"
	}
}

// Terminal describes a session whose program is running.
type Terminal struct {
	Name    string
	Focused bool
	Program string
	// HasConversation says that the program was launched as an agent or a REPL.
	HasConversation bool
	// Format is that of the agent's profile, and is "" for a REPL.
	Format string
}

// kind is a coding agent's format, such as claude. It is "repl" for any other conversation, and "" without one.
func (t Terminal) kind() string {
	program := filepath.Base(t.Program)
	switch {
	case t.Format != "":
		return t.Format
	case program == "claude" || program == "codex":
		return program
	case t.HasConversation:
		return "repl"
	default:
		return ""
	}
}

// Route returns the index of the terminal that the message is for. terminals has the newest first.
// Without a name, that is the one with the focus, or else the newest Claude Code, or else the only agent.
func (m Message) Route(terminals []Terminal) (int, error) {
	if m.AgentID != "" {
		named := slices.IndexFunc(terminals, func(t Terminal) bool { return t.Name == m.AgentID })
		if named < 0 {
			return 0, errors.New("no live session has the name " + fault.Quote(m.AgentID))
		}
		return named, nil
	}
	if focused := slices.IndexFunc(terminals, func(t Terminal) bool { return t.Focused }); focused >= 0 {
		return focused, nil
	}
	var agents []int
	for index, terminal := range terminals {
		if terminal.kind() == "claude" {
			return index, nil
		}
		if terminal.kind() != "" {
			agents = append(agents, index)
		}
	}
	switch len(agents) {
	case 0:
		return 0, errors.New("no agent is live")
	case 1:
		return agents[0], nil
	default:
		return 0, errors.New("several agents are live, and none has the focus")
	}
}
