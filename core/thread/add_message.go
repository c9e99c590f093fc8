package thread

import (
	"encoding/json"

	"github.com/tidwall/gjson"
)

// AddMessage is the type of the command with which assistant-ui's useAssistantTransportRuntime sends a message.
const AddMessage = "add-message"

// numberPrefix goes before an id that is all digits, as one of that runtime's random ids can be.
const numberPrefix = "message-"

// addMessage is an AddMessage command on the wire. Its parentId is left out, because it is only the last message
// that the client has seen, which is null on a page that has just been loaded.
type addMessage struct {
	Message struct {
		ID    string `json:"id"`
		Role  string `json:"role"`
		Parts []Part `json:"parts"`
	} `json:"message"`
	SourceID string `json:"sourceId"`
}

// ReceiveCommand is ReadCommand for our own backend, which also takes AddMessage. A client does not check that
// command, because another backend may define it in another way.
func ReceiveCommand(raw []byte) (Command, error) {
	command, err := ReadCommand(raw)
	if err != nil || command.Type != AddMessage {
		return command, err
	}
	if !gjson.GetBytes(raw, "message").IsObject() {
		return command, commandNeeds(raw, "a message with a role and parts")
	}
	var added addMessage
	if err := json.Unmarshal(raw, &added); err != nil {
		return command, commandNeeds(raw, "fields of the right types")
	}
	command.ID = added.Message.ID
	if integer.MatchString(command.ID) {
		command.ID = numberPrefix + command.ID
	}
	command.Role = added.Message.Role
	command.Parts = added.Message.Parts
	command.Replaces = added.SourceID
	if missing := command.missingFromAddedMessage(); missing != "" {
		return command, commandNeeds(raw, missing)
	}
	return command, nil
}

func (c Command) missingFromAddedMessage() string {
	switch {
	case c.Role == "":
		return "a role in its message"
	case len(c.Parts) == 0:
		return "parts in its message"
	case !isUsableID(c.ID):
		return "a message with no id, or with one such as a UUID"
	default:
		return ""
	}
}
