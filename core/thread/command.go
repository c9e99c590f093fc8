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

// The behaviors of a message. Queue puts it at the end of the queue, and Steer at the front.
const (
	Queue = "queue"
	Steer = "steer"
)

const (
	maxIDBytes = 256
	// maxCommandDepth leaves room for the levels of a state in which a part of the command is stored.
	maxCommandDepth = MaxDepth / 2
)

// Command is what a client asks of a backend. Which fields it has depends on its type.
type Command struct {
	// Type is "send-message", "add-tool-result", "resume", "cancel", "cancel-queued" or "send-now", or a type
	// that the application defines.
	Type string `json:"type"`
	// ID is, for "send-message", the id that the new message gets, such as a UUID. For "cancel-queued" and
	// "send-now" it is the id of the queued message that is removed or moved to the front.
	ID string `json:"id"`
	// Parts is the content of the message, for "send-message".
	Parts []Part `json:"parts"`
	// Behavior says where the message of a "send-message" waits while a turn is running: at the end of the
	// queue with "queue", which is the default, or at its front with "steer".
	Behavior string `json:"behavior" enum:"queue,steer"`
	// ToolCallID is the id of the tool call that an "add-tool-result" finishes.
	ToolCallID string `json:"toolCallId"`
	// InterruptID is the id of the interrupt that a "resume" answers.
	InterruptID string `json:"interruptId"`
	// Value is the answer that a "resume" gives.
	Value json.RawMessage `json:"value"`

	// Role says whose message an AddMessage has. ReceiveCommand fills it in, with ID and Parts.
	Role string `json:"-"`
	// Replaces is the id of the message that an AddMessage is an edit of, or "".
	Replaces string `json:"-"`
}

var typesWithFields = []string{SendMessage, AddToolResult, Resume, CancelQueued, SendNow}

// ReadCommand checks that a command has the fields of its type. Of a command whose type the protocol does not
// define, it reads only the type.
func ReadCommand(raw []byte) (Command, error) {
	command := Command{Type: gjson.GetBytes(raw, "type").Str}
	if command.Type == "" || Depth(raw) > maxCommandDepth {
		return command, commandNeeds(raw, "to be an object with a type, and not nested too deeply")
	}
	if !slices.Contains(typesWithFields, command.Type) {
		return command, nil
	}
	if err := json.Unmarshal(raw, &command); err != nil {
		return command, commandNeeds(raw, "fields of the right types")
	}
	if missing := command.missing(); missing != "" {
		return command, commandNeeds(raw, missing)
	}
	return command, nil
}

func commandNeeds(raw []byte, what string) error {
	return fault.New(fault.Validation, "the command %s needs %s", fault.Quote(string(raw)), what)
}

// missing describes the first thing that the command lacks, or returns "".
func (c Command) missing() string {
	switch c.Type {
	case SendMessage:
		return c.missingFromMessage()
	case AddToolResult:
		if c.ToolCallID == "" {
			return "a toolCallId"
		}
	case Resume:
		if c.InterruptID == "" {
			return "an interruptId"
		}
	case CancelQueued, SendNow:
		if c.ID == "" {
			return "an id"
		}
	}
	return ""
}

func (c Command) missingFromMessage() string {
	switch {
	case c.ID == "":
		return "an id"
	case !isUsableID(c.ID):
		return "an id such as a UUID: not a number, and not long"
	case len(c.Parts) == 0:
		return "parts"
	case !slices.Contains([]string{"", Queue, Steer}, c.Behavior):
		return `the behavior "queue" or "steer"`
	default:
		return ""
	}
}

var integer = regexp.MustCompile(`^\d+$`)

// isUsableID reports whether an id can be a key of State.Messages. JavaScript moves a key that looks like an
// integer to the front of its object, which would change the order of the messages.
func isUsableID(id string) bool {
	if len(id) > maxIDBytes || integer.MatchString(id) {
		return false
	}
	return !slices.Contains(refusedSegments, id)
}
