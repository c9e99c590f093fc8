package mcp

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent"
)

func TestALongCallStaysJSONAndItsCutsAreMarked(t *testing.T) {
	long := "first" + strings.Repeat("é\"\n", 5000) + "last"
	for path, value := range map[string]any{
		"content": object{"path": "a > b", "content": long},
		"list":    object{"list": strings.Fields(long)},
		"@this":   long,
	} {
		input, _ := json.Marshal(value)
		calls := summarizeCalls(agent.Turn{ToolCalls: []agent.ToolCall{
			{Name: "Write", Input: input, Output: long},
			{Name: "Run", Input: json.RawMessage(`{"command":"ls"}`), Output: "a"},
		}})
		if !json.Valid([]byte(calls[0].Input)) || !calls[0].Truncated || len(calls[0].Input) > 2*maxCallBytes {
			t.Errorf("the long call is %+v", calls[0])
		}
		for _, text := range []string{gjson.Get(calls[0].Input, path).Str, calls[0].Output} {
			start, end, isMarked := strings.Cut(text, " bytes left out …]")
			if !isMarked || !strings.Contains(start, "first") || !strings.Contains(end, "last") {
				t.Errorf("a text of %s is cut to %q", path, text)
			}
		}
		if want := (toolCall{Name: "Run", Input: `{"command":"ls"}`, Output: "a"}); calls[1] != want {
			t.Errorf("the short call is %+v", calls[1])
		}
	}
}
