package thread

import "encoding/json"

// This file has what a step of the client's run loop gives to its host.

// Request is one run of a client's transport. A request without commands is a reconnect.
type Request struct {
	// Number identifies the request in the events "state" and "end". It counts from 1.
	Number int `json:"number"`
	// Commands holds the commands to send, in order.
	Commands []json.RawMessage `json:"commands"`
}

// Effects says what the host of a client has to do after an event.
type Effects struct {
	// Abort is true if the open request must be ended. Its later events are ignored.
	Abort bool `json:"abort,omitzero"`
	// Tick is true if the host must report the event "tick" when the current tick of its event loop has ended.
	Tick bool `json:"tick,omitzero"`
	// Start is the request to start now, if there is one.
	Start *Request `json:"start,omitzero"`
	// Finished is true if a request has ended without a failure.
	Finished bool `json:"finished,omitzero"`
	// Failed says why a request has failed, if one has.
	Failed string `json:"failed,omitzero"`
}

// Snapshot is what a client shows. Its values are the backend's own, with any fields that the backend has added.
// Its messages include those that the backend has not confirmed yet.
type Snapshot struct {
	// State is the latest state, with defaults for the fields that the backend has left out.
	State json.RawMessage `json:"state"`
	Transcript[json.RawMessage]
	// Status is "submitted" until a request has brought its first state, and "streaming" while states arrive or
	// the agent is running. Otherwise it is "error" if there is an error, and else "ready".
	Status string `json:"status" enum:"submitted,streaming,error,ready"`
	// Error says why the latest request failed or, if it did not, why the latest turn did. It is null otherwise.
	Error any `json:"error"`
	// Queue holds the messages that wait for the running turn to end, the next one first.
	Queue json.RawMessage `json:"queue"`
	// Files holds the files that the agent has written, by path.
	Files json.RawMessage `json:"files"`
	// Todos is the agent's plan.
	Todos json.RawMessage `json:"todos"`
	// Interrupt is the question that the turn waits on, or null.
	Interrupt json.RawMessage `json:"interrupt"`
	// Title is the title of the conversation, if it has one.
	Title json.RawMessage `json:"title,omitzero"`
}
