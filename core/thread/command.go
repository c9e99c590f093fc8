package thread

import (
	"encoding/json"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// The types of Command that the protocol defines. An application may add its own.
const (
	SendMessage   = "send-message"
	AddToolResult = "add-tool-result"
	Resume        = "resume"
	Cancel        = "cancel"
	CancelQueued  = "cancel-queued"
	SendNow       = "send-now"
)

// Steer is the behavior of a message that goes to the front of the queue.
const Steer = "steer"

const maxIDBytes = 256

// Command is what a client asks of a backend. Of one of an unknown type, only that is read.
type Command struct {
	Type        string          `json:"type"`
	ID          string          `json:"id"`
	Parts       []Part          `json:"parts"`
	Behavior    string          `json:"behavior"`
	ToolCallID  string          `json:"toolCallId"`
	InterruptID string          `json:"interruptId"`
	Value       json.RawMessage `json:"value"`
}

// integer is a key that JavaScript would move to the front of an object.
var integer = regexp.MustCompile(`^\d+$`)

// ReadCommand checks that a command has the fields of its type.
func ReadCommand(raw []byte) (command Command, err error) {
	needs := func(what string) (Command, error) {
		return command, fault.New(fault.Validation, "the command %s needs %s", fault.Quote(string(raw)), what)
	}
	if command.Type = gjson.GetBytes(raw, "type").Str; command.Type == "" || Depth(raw) > MaxDepth/2 {
		return needs("to be an object with a type, and not nested too deeply")
	}
	if !slices.Contains([]string{SendMessage, AddToolResult, Resume, CancelQueued, SendNow}, command.Type) {
		return command, nil
	}
	switch err := json.Unmarshal(raw, &command); {
	case err != nil:
		return needs("fields of the right types")
	case command.Type == AddToolResult && command.ToolCallID == "":
		return needs("a toolCallId")
	case command.Type == Resume && command.InterruptID == "":
		return needs("an interruptId")
	case command.Type != AddToolResult && command.Type != Resume && command.ID == "":
		return needs("an id")
	case command.Type != SendMessage:
	case integer.MatchString(command.ID) || slices.Contains(refusedSegments, command.ID) || len(command.ID) > maxIDBytes:
		return needs("an id such as a UUID: not a number, and not long")
	case len(command.Parts) == 0:
		return needs("parts")
	case !slices.Contains([]string{"", "queue", Steer}, command.Behavior):
		return needs(`the behavior "queue" or "steer"`)
	}
	return command, nil
}
