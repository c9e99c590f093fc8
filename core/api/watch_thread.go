package api

import (
	"encoding/json"

	"github.com/tuiharness/tuiharness/core/redact"
	"github.com/tuiharness/tuiharness/core/viewer"
)

func init() {
	register("watch_thread", "Return the conversation as the live view shows it, at once or after its next change.",
		watchThread, needsAgent)
}

// ThreadUpdate is the result of watch_thread.
type ThreadUpdate struct {
	// Revision grows with each change of the conversation.
	Revision int64 `json:"revision"`
	// Conversation has the messages and the open question as text, with secrets hidden. Its form may change.
	Conversation json.RawMessage `json:"conversation"`
}

func watchThread(c *call, p *StateParams) (*ThreadUpdate, error) {
	latest, err := c.Agent.Watch(c.ctx, p.After)
	if err != nil {
		return nil, err
	}
	secrets := c.Session.Secrets()
	hideSecrets := func(text string) string { return redact.Message(text, secrets) }
	conversation, err := json.Marshal(viewer.ConversationOf(latest.State, hideSecrets))
	return &ThreadUpdate{Revision: latest.Revision, Conversation: conversation}, err
}
