package param

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestAScriptThatCannotBePlayedIsRefused(t *testing.T) {
	for replies, want := range map[string]string{
		`[]`:                                       "at least one reply",
		`{}`:                                       "needs one of: text, command",
		`["one", {"status": 500}]`:                 "would never be sent",
		`{"status": 500, "text": "a"}`:             "an error cannot go with",
		`{"text": "a", "retry_after_ms": 1}`:       "only with an error",
		`{"hold": true, "disconnect": true}`:       "only one of hold and disconnect",
		`{"text": "a", "chunk": 0}`:                "chunk must be from 1",
		`{"read": "a", "calls": [{"read": "b"}]}`:  "cannot stand beside calls",
		`{"calls": [{}]}`:                          "needs one of: command",
		`{"command": "ls", "force": true}`:         "go only with tool",
		`{"write": {"path": "a"}}`:                 `needs the field "content"`,
		`{"edit": {"path": "a", "new": ""}}`:       `needs the field "old"`,
		`{"write": {"path": "\n", "content": ""}}`: "has a line break",
		`{"text": "a", "capture": {"a b": "x"}}`:   "only letters, digits and _",
		`{"text": "a", "capture": {"a": "("}}`:     "bad pattern",
		`{"text": "a", "usage": {"input": -1}}`:    "usage.input must be from 0",
	} {
		var script Script
		err := script.DecodeJSON(gjson.Parse(`{"go": `+replies+`}`), "script")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v", replies, err)
		}
	}
}
