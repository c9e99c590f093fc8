package conversation

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

func applyAll(c *Conversation, records ...event.Record) {
	for _, record := range records {
		c.Apply(record)
	}
}

// outline shows each message as its role and its parts.
func outline(messages thread.Messages) string {
	var lines []string
	for _, message := range messages {
		line := message.Role + ":"
		for _, part := range message.Parts {
			if part.Text != nil {
				line += " " + *part.Text
			} else {
				line += fmt.Sprintf(" %s(%s)=%s", part.ToolName, part.Input, part.State)
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " | ")
}

func expect(t *testing.T, messages thread.Messages, want string) {
	t.Helper()
	if got := outline(messages); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOurPromptIsNotAddedTwiceButAPersonsIs(t *testing.T) {
	c := New()
	c.Ask("mine", "ours")
	applyAll(c, event.PromptRecorded{Text: "ours"}, event.Said{Text: "one"}, event.Said{}, event.TurnEnded{},
		event.PromptRecorded{Text: "theirs"}, event.OutputGrew{Text: "t"}, event.OutputGrew{Text: "two"})
	expect(t, c.Messages, "user: ours | assistant: one | user: theirs | assistant: two")
	if !c.Has("mine") || !c.Progress().Open {
		t.Errorf("the progress is %+v", c.Progress())
	}
}

func TestALateEndOfThePreviousTurnDoesNotEndOurs(t *testing.T) {
	c := New()
	c.Ask("id", "go")
	c.Apply(event.TurnEnded{Aborted: true})
	if got := c.Progress(); got != (Progress{Open: true, PromptUnrecorded: true}) {
		t.Errorf("the progress is %+v", got)
	}
	applyAll(c, event.WorkBegan{}, event.TurnEnded{Failure: "refused"})
	if got := c.Progress(); got != (Progress{Begun: true, PromptUnrecorded: true, Failure: "refused"}) {
		t.Errorf("the progress is %+v", got)
	}
}

func TestClosingFailsTheCallsThatStillRunAndLeavesEarlierCopiesAlone(t *testing.T) {
	c := New()
	c.Ask("id", "go")
	applyAll(c,
		event.ToolCalled{CallID: "1", Name: "A", Input: json.RawMessage(`{}`)},
		event.ToolCalled{CallID: "2", Name: "B", Input: json.RawMessage(`not JSON`)},
		event.ToolReturned{CallID: "1"},
	)
	before := append(thread.Messages{}, c.Messages...)
	c.Close()
	expect(t, c.Messages, `user: go | assistant: A({})=complete B("not JSON")=error`)
	expect(t, before, `user: go | assistant: A({})=complete B("not JSON")=running`)
}

func TestASubagentHangsOnItsCall(t *testing.T) {
	c := New()
	c.Ask("id", "go")
	applyAll(c,
		event.ToolCalled{CallID: "outer", Name: "Spawn", Input: json.RawMessage(`1`), AwaitsSubagent: true},
		event.SubagentStarted{CallID: "outer"},
		event.FromSubagent{CallID: "outer", Record: event.PromptRecorded{Text: "task"}},
		event.FromSubagent{CallID: "outer", Record: event.ToolCalled{CallID: "inner", Name: "Run"}},
	)
	expect(t, c.Messages.View().Subagents["outer"].Messages, `user: task | assistant: Run("")=running`)
	if c.PendingCalls()[0].ToolCallID != "inner" || !c.SubagentsAtWork() {
		t.Errorf("the pending calls are %+v", c.PendingCalls())
	}
	c.Apply(event.FromSubagent{CallID: "outer", Record: event.TurnEnded{}})
	if c.SubagentsAtWork() || !c.Progress().Open {
		t.Error("the subagent's end should end its own turn only")
	}
}

func TestADeletedFileLeavesTheList(t *testing.T) {
	c := New()
	c.Apply(event.FileChanged{Name: "a", File: &thread.File{Size: 1}})
	before := c.Files
	c.Apply(event.FileChanged{Name: "a"})
	if len(before) != 1 || len(c.Files) != 0 {
		t.Errorf("the files were %v and are %v", before, c.Files)
	}
}

func TestRecentKeepsWholeTurnsAndCutsLongTexts(t *testing.T) {
	c := New()
	long := "start" + strings.Repeat("é", maxTextBytes) + "end"
	for range 20 {
		applyAll(c, event.PromptRecorded{Text: "go"}, event.Said{Text: long})
	}
	recent := c.Recent()
	if len(recent) != 30 || recent[0].Role != thread.User || recent[0].ParentID != nil {
		t.Errorf("there are %d messages, from %+v", len(recent), recent[0])
	}
	shown := strings.ReplaceAll(*recent[1].Parts[0].Text, "é", "")
	if shown != "start"+cutMark+"end" || *c.Messages[39].Parts[0].Text != long {
		t.Errorf("the text is shown as %q", shown)
	}
}
