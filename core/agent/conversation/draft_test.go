package conversation

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

func TestADraftGrowsInOneMessageUntilItsRecordReplacesIt(t *testing.T) {
	c := New()
	c.Ask("id", "go")
	c.Draft("Once")
	first := c.Recent()[1]
	c.Draft("Once upon")
	if grown := c.Recent()[1]; grown.ID != first.ID || grown.Parts[0].State != thread.Streaming || c.HasReply() {
		t.Errorf("%+v has become %+v", first, grown)
	}
	c.Apply(event.Said{Text: "**Once** upon a time"})
	c.Draft("Once upon a") // The screen can lag behind the transcript.
	c.Draft("The end")
	reply := c.Recent()[1]
	if reply.ID != first.ID || thread.TextOf(reply.Parts) != "**Once** upon a time\nThe end" {
		t.Errorf("the reply is %q", thread.TextOf(reply.Parts))
	}
}

func TestADraftStaysOnlyInATurnThatWasCutShort(t *testing.T) {
	for ending, want := range map[event.TurnEnded]string{{}: "go", {Aborted: true}: "Once"} {
		c := New()
		c.Ask("id", "go")
		c.Apply(event.PromptRecorded{})
		c.Draft("Once")
		c.Apply(ending)
		c.Close()
		c.Draft("Too late")
		messages := c.Recent()
		if got := thread.TextOf(messages[len(messages)-1].Parts); got != want {
			t.Errorf("after %+v, the last text is %q", ending, got)
		}
	}
}
