// Package thread is the state of a conversation, its wire formats and the loop of a client that
// follows one. The shapes are those of assistant-ui's harness. It does no I/O.
package thread

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// The values of State's fields that are not free text.
const (
	Idle    = "idle"
	Running = "running"

	User      = "user"
	Assistant = "assistant"

	TextPart      = "text"
	ReasoningPart = "reasoning"
	ToolPart      = "tool"

	Streaming = "streaming"
	Done      = "done"
	Complete  = "complete"
	Failed    = "error"
)

// State is a conversation at one moment.
type State struct {
	Messages  Messages        `json:"messages"`
	Queue     []Queued        `json:"queue"`
	Files     map[string]File `json:"files"`
	Todos     []Todo          `json:"todos"`
	Status    Status          `json:"status"`
	Interrupt *Interrupt      `json:"interrupt"`
	Error     *Error          `json:"error"`
	Title     string          `json:"title,omitzero"`
	Extras    any             `json:"extras,omitzero"`
}

// Message is one node of the tree.
type Message struct {
	ID string `json:"id"`
	// ParentID is nil at the root, a tool call's id at the root of a subagent's transcript, and else the previous message's.
	ParentID *string `json:"parentId"`
	Role     string  `json:"role"`
	Parts    []Part  `json:"parts"`
	// Error is our addition: why the turn that starts with this message has failed.
	Error *Error `json:"error,omitzero"`
}

// Part is a text, a piece of reasoning or a tool call.
type Part struct {
	Type       string          `json:"type"`
	Text       *string         `json:"text,omitzero"`
	ToolCallID string          `json:"toolCallId,omitzero"`
	ToolName   string          `json:"toolName,omitzero"`
	Input      json.RawMessage `json:"input,omitzero"`
	Output     any             `json:"output,omitzero"`
	IsError    bool            `json:"isError,omitzero"`
	State      string          `json:"state,omitzero"`
}

// Text returns the parts of a message that is only a text.
func Text(text string) []Part { return []Part{{Type: TextPart, Text: &text}} }

// TextOf joins the text parts.
func TextOf(parts []Part) string {
	var texts []string
	for _, part := range parts {
		if part.Type == TextPart && part.Text != nil {
			texts = append(texts, *part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Queued is a message that waits for the turn to end.
type Queued struct {
	ID    string `json:"id"`
	Parts []Part `json:"parts"`
}

// File is one that the agent has written.
type File struct {
	Size int64 `json:"size"`
	// ModifiedAt is in seconds since 1970.
	ModifiedAt int64 `json:"modifiedAt"`
}

// Todo is an item of the agent's plan. Its status is pending, in_progress or completed.
type Todo struct {
	Content string `json:"content"`
	Status  string `json:"status"`
}

// Status has the phase: Idle or Running.
type Status struct {
	Phase string `json:"phase"`
}

// Interrupt is a question that the turn waits on.
type Interrupt struct {
	ID        string `json:"id"`
	Value     any    `json:"value"`
	Resumable bool   `json:"resumable"`
}

// Error is why the latest turn failed.
type Error struct {
	Message string `json:"message"`
	Code    string `json:"code,omitzero"`
}

// Messages is an object by id in JSON. Its order has meaning: of two siblings, the later one counts.
type Messages []Message

// MarshalJSON implements json.Marshaler.
func (m Messages) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(m))
	for index, message := range m {
		member, err := json.Marshal(map[string]Message{message.ID: message})
		if err != nil {
			return nil, err
		}
		members[index] = member[1 : len(member)-1]
	}
	return []byte("{" + string(bytes.Join(members, []byte(","))) + "}"), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (m *Messages) UnmarshalJSON(data []byte) error {
	*m = nil
	for _, value := range gjson.ParseBytes(data).ForEach {
		var message Message
		if err := json.Unmarshal([]byte(value.Raw), &message); err != nil {
			return err
		}
		*m = append(*m, message)
	}
	return nil
}
