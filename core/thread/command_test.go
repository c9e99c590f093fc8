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
