package thread_test

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/thread"
)

func message(id, parent, role string, toolCalls ...string) thread.Message {
	m := thread.Message{ID: id, Role: role}
	if parent != "" {
		m.ParentID = &parent
	}
	for _, call := range toolCalls {
		m.Parts = append(m.Parts, thread.Part{Type: thread.ToolPart, ToolCallID: call})
	}
	return m
}

func TestAViewSurvivesCycles(t *testing.T) {
	shown := thread.Messages{
		message("root", "", thread.Assistant, "t"),
		message("inner", "t", thread.Assistant, "t"),
		message("x", "y", thread.Assistant),
		message("y", "x", thread.Assistant),
		message("root", "root", thread.Assistant, "root"),
	}.View()
	want := `{"messages":["root","root"],"subagents":{"t":{"messages":["inner"],"subagents":{}}}}`
	if got := toJSON(outline(toJSON(shown))).Raw; got != want {
		t.Errorf("got %s", got)
	}
}

func TestATurnEndsAtTheNextPrompt(t *testing.T) {
	messages := thread.Messages{
		message("first", "", thread.User),
		message("reply", "first", thread.Assistant),
		message("replaced", "reply", thread.User),
		message("second", "reply", thread.User),
	}
	if latest := messages.LatestPrompt(); latest != "second" {
		t.Errorf("the latest prompt is %s", latest)
	}
	for _, c := range []struct {
		prompt, ids string
		over        bool
	}{{"first", `["first","reply"]`, true}, {"second", `["second"]`, false}, {"replaced", "", false}} {
		turn, over := messages.Turn(c.prompt)
		if ids := toJSON(turn).Get("messages.#.id").Raw; ids != c.ids || over != c.over {
			t.Errorf("%s gives %s and %v", c.prompt, ids, over)
		}
	}
}
