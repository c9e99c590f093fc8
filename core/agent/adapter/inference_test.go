package adapter

import (
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/turn"
)

type asksNothing struct{}

func (asksNothing) Requests() Requests { return nil }

func TestAnInferredEndWaitsUntilTheReplyIsPainted(t *testing.T) {
	inferred := &inference{requester: asksNothing{}, debounce: time.Second}
	now := time.Now()
	activityAfter := func(row string, events ...event.Event) event.Activity {
		passed := inferred.follow(events, []string{"Good day", "> hello", row}, turn.InTurn, now)
		return passed[len(passed)-1].(event.StatusReported).Activity
	}
	activityAfter("", event.PromptRecorded{Text: "hello"}, event.ScreenChanged{Busy: true})
	atRest := event.ScreenChanged{AtPrompt: true}
	if activityAfter("Good d", event.Said{Text: "Good day"}, event.TurnEnded{}, atRest) != event.Working {
		t.Error("the turn has ended with half of its reply on the screen")
	}
	if activityAfter("Good day", atRest) != event.Idle {
		t.Error("the turn goes on after its reply")
	}
}
