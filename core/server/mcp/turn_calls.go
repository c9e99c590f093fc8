package mcp

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/plainjson"
)

// A turn's calls share maxOutputBytes, so that they do not fill the model's context. These bound the share of one
// input or output.
const (
	minCallBytes = 200
	maxCallBytes = 4 << 10
)

// toolCall is a call of an agent's, with the middle of its long texts left out.
type toolCall struct {
	Name string `json:"name"`
	// Input is JSON, also when it is cut.
	Input     string `json:"input"`
	Output    string `json:"output,omitzero"`
	IsError   bool   `json:"isError,omitzero"`
	Truncated bool   `json:"truncated,omitzero"`
}

func summarizeCalls(turn api.Turn) []toolCall {
	if len(turn.ToolCalls) == 0 {
		return nil
	}
	textCount := 2 * len(turn.ToolCalls) // Each call has an input and an output.
	share := min(max(maxOutputBytes/textCount, minCallBytes), maxCallBytes)
	var calls []toolCall
	for _, call := range turn.ToolCalls {
		output, _ := call.Output.(string) // A call that is still running has none.
		calls = append(calls, toolCall{
			Name:      call.Name,
			Input:     cutJSON(call.Input, share),
			Output:    cutMiddle(output, share),
			IsError:   call.IsError,
			Truncated: len(call.Input) > share || len(output) > share,
		})
	}
	return calls
}

// cutMiddle keeps limit bytes of a text, and says how many it has left out between them.
func cutMiddle(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	start := strings.ToValidUTF8(text[:limit/2], "")
	end := strings.ToValidUTF8(text[len(text)-limit/2:], "")
	return fmt.Sprintf("%s[… %d bytes left out …]%s", start, len(text)-len(start)-len(end), end)
}

// cutJSON shortens each of an object's long members to a text, so that the short ones stay readable. Any other value
// that is too long, or an object with too many members, becomes one text.
func cutJSON(value json.RawMessage, limit int) string {
	if len(value) <= limit {
		return string(value)
	}
	const minMemberBytes = 40
	var members map[string]json.RawMessage
	err := json.Unmarshal(value, &members)
	if err != nil || len(members) > limit/minMemberBytes {
		return string(cutToText(value, limit))
	}
	for name, member := range members {
		if share := limit / len(members); len(member) > share {
			members[name] = cutToText(member, share)
		}
	}
	return string(encodeUnescaped(members))
}

func cutToText(value json.RawMessage, limit int) json.RawMessage {
	var text string
	if err := json.Unmarshal(value, &text); err != nil {
		text = string(value)
	}
	return encodeUnescaped(cutMiddle(text, limit))
}

// encodeUnescaped leaves a command's <, > and & as they are.
func encodeUnescaped(value any) json.RawMessage {
	encoded, _ := plainjson.Marshal(value) // It is given only texts and valid JSON.
	return encoded
}
