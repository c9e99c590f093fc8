package turn

import (
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

func TestALaunchWaitsForTheSessionButNotForEver(t *testing.T) {
	loading := event.SessionObserved{Loading: true}
	r := launch(t, Settings{})
	r.see(inputBox, idle(0), loading).expect(Starting)
	r.see(event.SessionObserved{}).expect(Idle, "Ready")

	r.Ask("id", "/plan")
	r.see(loading).expect(AwaitingInputBox)
	r.wait(2 * debounce).expect(AwaitingInputBox)
	r.wait(firstStatusLag).expect(Submitted, "Submit /plan")
}

func TestAPromptThatAHookRefusesIsBlocked(t *testing.T) {
	for _, c := range []struct {
		events []event.Event
		want   string
	}{
		{[]event.Event{reply, event.TurnEnded{Blocked: true}}, "Finished blocked"},
		{[]event.Event{event.PromptSubmitted{}, event.TurnEnded{}}, "Finished blocked"},
		// A command such as /compact records no prompt either, but the hooks do not get it.
		{[]event.Event{event.TurnEnded{}}, "Finished done"},
	} {
		r := submitted(t, Settings{}, "go")
		r.see(working(1), event.WorkBegan{}).expect(Working, "Taken")
		r.see(append(c.events, idle(1))...).expect(Idle, "Settle", c.want)
	}
}

func TestAShellEscapeWaitsForItsOutput(t *testing.T) {
	r := submitted(t, Settings{}, "!ls")
	r.see(inputBox).expect(Submitted)
	r.wait(debounce).expect(Submitted)
	r.see(recordedPrompt, event.CommandPrinted{Text: "a"}, event.TurnEnded{}).expect(Idle, "Taken", "Finished done")
}

func TestADialogIsLeftToAHookThatStillRuns(t *testing.T) {
	hooked := func() *run {
		r := atWork(t, Settings{HooksAnswerDialogs: true, DialogDelay: debounce})
		r.see(blockedOn(event.Permission, 1), dialogMarked(0), call).expect(AwaitingCall)
		r.see(event.HooksObserved{Running: true}).expect(AwaitingCall)
		r.wait(time.Minute).expect(AwaitingCall)
		r.see(event.HooksObserved{}).expect(AwaitingCall)
		return r
	}
	hooked().see(working(2), busy).expect(Working, "Withdrawn")
	hooked().wait(keyLag).expect(Asking, "Offered permission")
}

func atPlanDialog(t *testing.T) *run {
	r := atWork(t, Settings{})
	r.see(event.PlanProposed{Text: "Do it"}, event.TurnEnded{}, idle(1)).expect(AwaitingPlanDialog)
	r.see(dialogMarked(0)).expect(Asking, "Offered permission")
	return r
}

func TestTheWorkOnAnApprovedPlanBelongsToItsTurn(t *testing.T) {
	r := atPlanDialog(t)
	r.answer(Answer{Approve: new(true)}).expect(Confirming, "Press Enter")
	r.see(inputBox).expect(AwaitingPlanWork, "Withdrawn")
	r.see(working(2), recordedPrompt).expect(Working)
	r.see(reply, event.TurnEnded{}, idle(2)).expect(Idle, "Finished done")
}

func TestAPlanCanBeDeniedInterruptedOrLeftByAPerson(t *testing.T) {
	r := atPlanDialog(t)
	r.answer(Answer{Approve: new(false)}).expect(Confirming, "Press deny")
	r.see(inputBox).expect(Idle, "Withdrawn", "Finished denied")

	r = atPlanDialog(t)
	r.cancel().expect(Interrupting, "Withdrawn", "Press interrupt")
	r.see(inputBox).expect(Idle, "Finished interrupted")

	atPlanDialog(t).see(inputBox).expect(Idle, "Withdrawn", "Finished done")
}

func TestAServicesFailureHasItsStatus(t *testing.T) {
	for _, c := range []struct {
		reason    string
		recorded  int
		want      any
		retryable bool
	}{
		{"Overloaded", 529, 529, true},
		{"API Error: Request rejected (429) · slow down", 0, 429, true},
		{"exceeded retry limit, last status: 429 Too Many Requests", 0, 429, true},
		{"503 Service Unavailable", 0, 503, true},
		{"API Error: 400 no more than 500 items", 0, 400, false},
		{"stream disconnected before completion: Transport error", 0, nil, true},
		{"API Error: 400 connection closed is no known tool", 0, 400, false},
		{"the file has 500 lines", 0, nil, false},
	} {
		failure := serviceFailure(c.reason, c.recorded)
		if failure.Context["status"] != c.want || failure.Retryable != c.retryable {
			t.Errorf("%s gives %+v", c.reason, *failure)
		}
	}
}
