// Package thread is the state of a conversation, the commands that change it, and its wire formats. The shapes
// are those of assistant-ui's harness. It does no I/O. Package client follows a conversation on any backend.
package thread

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// The phases of a Status. Running is also the state of a tool call that has no result yet.
const (
	Idle    = "idle"
	Running = "running"
)

// The roles of a Message.
const (
	User      = "user"
	Assistant = "assistant"
)

// The types of a Part.
const (
	TextPart      = "text"
	ReasoningPart = "reasoning"
	ToolPart      = "tool"
)

// The states of a Part. A text is Streaming or Done, and a tool call is Running, Complete or Failed.
const (
	Streaming = "streaming"
	Done      = "done"
	Complete  = "complete"
	Failed    = "error"
)

// State is a conversation at one moment. Each state replaces the one before it.
type State struct {
	// Messages holds the messages by id. They form a tree, and of two siblings the later one is shown.
	Messages Messages `json:"messages"`
	// Queue holds the messages that wait for the running turn to end, the next one first.
	Queue []Queued `json:"queue"`
	// Files holds the files that the agent has written, by path.
	Files map[string]File `json:"files"`
	// Todos is the agent's plan.
	Todos []Todo `json:"todos"`
	// Status says whether a turn is running.
	Status Status `json:"status"`
	// Interrupt is the question that the turn waits on, or null.
	Interrupt *Interrupt `json:"interrupt"`
	// Error says why the latest turn failed, or is null. The next turn clears it.
	Error *Error `json:"error"`
	// Title is the title that the agent has given the conversation, if it has given one.
	Title string `json:"title,omitzero"`
	// Extras holds whatever else the backend reports. A terminal session reports `session` and `screenHash`.
	Extras any `json:"extras,omitzero"`
}

// Message is a prompt or a reply, and one node of the conversation's tree.
type Message struct {
	// ID identifies the message. A message that a client has sent has the id that the client chose.
	ID string `json:"id"`
	// ParentID is the id of the previous message. It is null for the first message of the conversation, and
	// the id of a tool call for the first message of the subagent that this call has started.
	ParentID *string `json:"parentId"`
	// Role says who wrote the message.
	Role string `json:"role" enum:"user,assistant"`
	// Parts is the content, in order. A user's message has only text parts.
	Parts []Part `json:"parts"`
	// Error says why the turn that starts with this message failed. It is our addition to the protocol.
	Error *Error `json:"error,omitzero"`
}

// Part is a text, a piece of reasoning or a tool call.
type Part struct {
	// Type says which of the three the part is.
	Type string `json:"type" enum:"text,reasoning,tool"`
	// Text is the content of a text or of a piece of reasoning.
	Text *string `json:"text,omitzero"`
	// ToolCallID identifies a tool call.
	ToolCallID string `json:"toolCallId,omitzero"`
	// ToolName is the name of the tool that is called.
	ToolName string `json:"toolName,omitzero"`
	// Input holds the arguments of a tool call.
	Input json.RawMessage `json:"input,omitzero"`
	// Output is the result of a tool call, once it has one.
	Output any `json:"output,omitzero"`
	// IsError is true if the output of a tool call reports a failure.
	IsError bool `json:"isError,omitzero"`
	// State is "streaming" or "done" for a text or a piece of reasoning, which may also have none. It is
	// "running", "complete" or "error" for a tool call.
	State string `json:"state,omitzero" enum:"streaming,done,running,complete,error"`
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

// Queued is a message that waits for the running turn to end.
type Queued struct {
	// ID is the id that the client chose, which the message keeps when its turn starts.
	ID string `json:"id"`
	// Parts is the content of the message, as text parts.
	Parts []Part `json:"parts"`
}

// File describes a file that the agent has written.
type File struct {
	// Size is the length of the file in bytes.
	Size int64 `json:"size"`
	// ModifiedAt is the time of the last change, in seconds since 1970.
	ModifiedAt int64 `json:"modifiedAt"`
}

// Todo is an item of the agent's plan.
type Todo struct {
	// Content says what is to be done.
	Content string `json:"content"`
	// Status says how far the agent has come with it.
	Status string `json:"status" enum:"pending,in_progress,completed"`
}

// Status says what the agent is doing.
type Status struct {
	// Phase is "running" while the agent works on a turn. It is "idle" between turns, and also while an
	// interrupt waits for its answer.
	Phase string `json:"phase" enum:"idle,running"`
}

// Interrupt is a question that the turn waits on, such as a request for approval.
type Interrupt struct {
	// ID identifies the question. The `resume` command that answers it gives this as its `interruptId`.
	ID string `json:"id"`
	// Value is the question. In a terminal session it is a dialog, with `kind`, `text`, `options` and `tool`.
	Value any `json:"value"`
	// Resumable is true if a `resume` command can answer the question.
	Resumable bool `json:"resumable"`
}

// Error says why a turn or a request failed.
type Error struct {
	// Message describes the failure for a person.
	Message string `json:"message"`
	// Code names the kind of failure, if it is known. A terminal session gives one of its error codes.
	Code string `json:"code,omitzero"`
	// Status is the HTTP status with which the model's service has failed the turn, if that is known.
	Status int `json:"status,omitzero"`
	// Retryable is true if the same message may succeed later. It and the status are our additions to the protocol.
	Retryable bool `json:"retryable,omitzero"`
}

// Messages is an object by id in JSON. It is a list in Go because the order of the keys has a meaning, which
// a map would lose: of two siblings, the later one is shown.
type Messages []Message

// MarshalJSON implements json.Marshaler.
func (m Messages) MarshalJSON() ([]byte, error) {
	object := []byte{'{'}
	for index, message := range m {
		encoded, err := json.Marshal(message)
		if err != nil {
			return nil, err
		}
		if index > 0 {
			object = append(object, ',')
		}
		key, _ := json.Marshal(message.ID) // Any string can be encoded.
		object = append(object, key...)
		object = append(object, ':')
		object = append(object, encoded...)
	}
	return append(object, '}'), nil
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
