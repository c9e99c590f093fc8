package thread

import (
	"encoding/json"
	"fmt"

	"github.com/tuiharness/tuiharness/core/thread/internal/tree"
)

// Encoder writes the frames of one response.
type Encoder struct {
	*Protocol
	// sent is the state that the client has, or nil before the first frame.
	sent *tree.Node
}

// State returns a frame that brings the client to state. The first frame has the whole state, and later ones have
// the changes. If nothing has changed, there is no frame.
func (e *Encoder) State(state any) ([]byte, error) {
	encoded, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	next, err := tree.Parse(encoded)
	if err != nil {
		return nil, err
	}
	renameUnsafeKeys(next, "")
	operations := diff(nil, []string{}, e.sent, next)
	e.sent = next
	if len(operations) == 0 {
		return nil, nil
	}
	encoded, err = json.Marshal(operations)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, e.stateFormat, encoded), nil
}

// Failure returns a frame that makes the request fail at its end.
func (p *Protocol) Failure(message string) []byte {
	encoded, _ := json.Marshal(message) // Any string can be encoded.
	return fmt.Appendf(nil, p.failureFormat, encoded)
}
