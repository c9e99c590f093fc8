package thread_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/thread"
)

func TestACommandNeedsTheFieldsOfItsType(t *testing.T) {
	const parts = `"parts":[{"type":"text","text":"a"}]`
	nested := strings.Repeat("[", thread.MaxDepth/2) + strings.Repeat("]", thread.MaxDepth/2)
	for command, want := range map[string]string{
		`[]`:                                    "to be an object with a type",
		`{"type":"own","a":` + nested + `}`:     "to be an object with a type, and not nested too deeply",
		`{"type":"send-now","id":1}`:            "fields of the right types",
		`{"type":"send-now"}`:                   "an id",
		`{"type":"cancel-queued"}`:              "an id",
		`{"type":"resume"}`:                     "an interruptId",
		`{"type":"add-tool-result"}`:            "a toolCallId",
		`{"type":"send-message",` + parts + `}`: "an id",
		`{"type":"send-message","id":"a"}`:      "parts",

		`{"type":"send-message","id":"12"}`:                               "an id such as a UUID",
		`{"type":"send-message","id":"__proto__"}`:                        "an id such as a UUID",
		`{"type":"send-message","id":"` + strings.Repeat("a", 257) + `"}`: "an id such as a UUID",
		`{"type":"send-message","id":"a","behavior":"now",` + parts + `}`: "the behavior",
	} {
		if _, err := thread.ReadCommand([]byte(command)); !strings.Contains(fmt.Sprint(err), "needs "+want) {
			t.Errorf("%s gives %v", command, err)
		}
	}
}

func TestOnlyTheTypeOfAnApplicationsCommandIsRead(t *testing.T) {
	if command := must(thread.ReadCommand([]byte(`{"type":"own","id":1}`))); command.Type != "own" {
		t.Errorf("got %+v", command)
	}
}

func TestABackendReadsAnAddedMessage(t *testing.T) {
	const parts = `"parts":[{"type":"text","text":"a"}]`
	for fields, want := range map[string]string{
		`"message":{"role":"user",` + parts + `}`:                                 `"" user a ""`,
		`"message":{"role":"user","id":"k",` + parts + `},"sourceId":null`:        `"k" user a ""`,
		`"message":{"role":"user","id":"0123456",` + parts + `},"parentId":"old"`: `"message-0123456" user a ""`,
		`"message":{"role":"assistant",` + parts + `},"sourceId":"old"`:           `"" assistant a "old"`,
	} {
		command := must(thread.ReceiveCommand([]byte(`{"type":"add-message",` + fields + `}`)))
		got := fmt.Sprintf("%q %s %s %q", command.ID, command.Role, thread.TextOf(command.Parts), command.Replaces)
		if got != want {
			t.Errorf("%s gives %s", fields, got)
		}
	}
}

func TestOnlyABackendChecksAnAddedMessage(t *testing.T) {
	const parts = `"parts":[{"type":"text","text":"a"}]`
	for message, want := range map[string]string{
		`"hi"`:                         "a message with a role and parts",
		`{"role":"user","parts":"hi"}`: "fields of the right types",
		`{` + parts + `}`:              "a role",
		`{"role":"user","parts":[]}`:   "parts",

		`{"role":"user","id":"__proto__",` + parts + `}`: "a message with no id, or",
	} {
		command := []byte(`{"type":"add-message","message":` + message + `}`)
		if _, err := thread.ReceiveCommand(command); !strings.Contains(fmt.Sprint(err), "needs "+want) {
			t.Errorf("%s gives %v", message, err)
		}
		if _, err := thread.ReadCommand(command); err != nil {
			t.Errorf("a client refuses %s: %v", message, err)
		}
	}
}
