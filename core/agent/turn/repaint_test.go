package turn

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

var (
	permissionRequest = event.PermissionRequested{Kind: event.Permission}
	confirmation      = event.ScreenChanged{
		Cols:        80,
		DialogShown: true,
		Dialog:      &event.Dialog{Text: "Sure?", Options: []event.Option{{Label: "Go on"}, {Label: "Stop"}}},
	}
)

// callAsks returns all that a program reports of a call that needs permission, but for its screen.
func callAsks(id, input string, starts int) []event.Event {
	return []event.Event{
		event.ToolStarting{CallID: id},
		event.ToolCalled{CallID: id, Name: "Run", Input: json.RawMessage(input)},
		permissionRequest,
		blockedOn(event.Permission, starts),
	}
}

// nextCallAsks ends the first call, and announces the dialog of a second one.
func nextCallAsks(input string) []event.Event {
	return slices.Insert(callAsks("2", input, 2), 0, event.Event(event.ToolReturned{CallID: "1"}))
}

// offered returns a machine that believes one source, and offers the dialog of a call with the input "a".
func offered(t *testing.T, source Source) *run {
	r := submitted(t, Settings{Sources: []Source{source}}, "go")
	r.see(working(1), event.PromptSubmitted{}, recordedPrompt, busy).expect(Working, "Taken")
	r.Observe(r.clock, callAsks("1", `"a"`, 1))
	r.see(dialogMarked(0)).expect(Asking, "Offered permission")
	return r
}

func approved(t *testing.T, source Source) *run {
	r := offered(t, source)
	r.answer(Answer{Approve: new(true)}).expect(Confirming, "Press Enter")
	return r
}

func forEachSource(t *testing.T, test func(*testing.T, Source)) {
	for _, source := range []Source{FromStatus, FromHooks, FromScreen} {
		t.Run(string(source), func(t *testing.T) { test(t, source) })
	}
}

func (r *run) expectOffered(text string) {
	r.Helper()
	if r.State() != Asking || r.dialog.offered.Text != text {
		r.Fatalf("got %s with %+v, want %q to be offered", r.State(), r.dialog.offered, text)
	}
}

func TestADialogThatIsCompletedAfterItsOfferStillTakesTheAnswer(t *testing.T) {
	r := offered(t, FromStatus)
	r.settings.CountsRequests = true
	completed := dialogMarked(0).(event.ScreenChanged)
	completed.Dialog.Text += "\n+ a line of the diff"
	r.see(completed).expect(Asking)
	r.answer(Answer{Approve: new(true)}).expect(Confirming, "Press Enter")
	r.see(dialogMarked(0)).expect(Confirming)

	another := dialogMarked(0).(event.ScreenChanged)
	another.Dialog.Text = "Run something else?"
	r.see(another).expect(Asking, "Withdrawn", "Offered permission")
}

func TestAnAnsweredPermissionIsNotOfferedAsTheQuestionThatFollows(t *testing.T) {
	r := approved(t, FromStatus)
	r.see(working(2)).expect(Working, "Withdrawn")
	r.see(blockedOn(event.Question, 2)).expect(AwaitingRepaint)
	r.see(dialogMarked(0)).expect(AwaitingRepaint) // A spinner has moved elsewhere on the screen.
	r.wait(repaintLag).expect(AwaitingRepaint)
	r.see(confirmation).expect(Asking, "Withdrawn", "Offered question")
	r.expectOffered("Sure?")
}

func TestAnAnnouncedDialogThatNeverReplacesTheAnsweredOneFailsTheTurn(t *testing.T) {
	const failure = "Failed: it has announced another dialog, but still shows the one that was answered"
	r := approved(t, FromStatus)
	r.see(blockedOn(event.Question, 2)).expect(AwaitingRepaint, "Withdrawn")
	r.wait(ReactionLimit).expect(Idle, failure, "Finished done")
}

func TestADialogIsNotOfferedForTheNextCallWhoeverHasAnsweredIt(t *testing.T) {
	forEachSource(t, func(t *testing.T, source Source) {
		for _, r := range []*run{approved(t, source), offered(t, source)} {
			r.see(nextCallAsks(`"b"`)...).expect(AwaitingRepaint, "Withdrawn")
			r.wait(debounce).expect(AwaitingRepaint)
			r.see(confirmation)
			r.expectOffered("Sure?")
		}
	})
}

func TestADialogThatOutlastsTheResultOfAnotherCallIsStillOffered(t *testing.T) {
	for _, source := range []Source{FromHooks, FromScreen} {
		r := offered(t, source)
		r.see(event.ToolCalled{CallID: "2"}, event.ToolReturned{CallID: "1"}).expect(AwaitingRepaint, "Withdrawn")
		r.wait(repaintLag).expect(Asking, "Offered permission")
	}
}

func TestADialogIsNotOfferedAgainAfterItsCallHasReturned(t *testing.T) {
	for _, source := range []Source{FromHooks, FromScreen} {
		r := approved(t, source)
		r.see(event.ToolReturned{CallID: "1"}).expect(AwaitingRepaint, "Withdrawn")
		r.wait(repaintLag).expect(AwaitingRepaint)
		r.see(busy).expect(Working, "Withdrawn")
	}
}

func TestADialogThatEndsBeforeItIsOfferedIsNotOfferedAsTheNext(t *testing.T) {
	r := atWork(t, Settings{})
	r.see(blockedOn(event.Permission, 1), dialogMarked(0)).expect(AwaitingCall)
	r.see(call, blockedOn(event.Permission, 2)).expect(AwaitingRepaint, "Withdrawn")
	r.see(confirmation)
	r.expectOffered("Sure?")
}

func TestAnEqualDialogIsOfferedAtOnceAfterAFrameWithoutIt(t *testing.T) {
	forEachSource(t, func(t *testing.T, source Source) {
		r := approved(t, source)
		r.see(nextCallAsks(`"a"`)...).expect(AwaitingRepaint, "Withdrawn")
		r.see(busy)
		r.see(dialogMarked(0)).expect(Asking, "Offered permission")
	})
}

func TestAnEqualDialogIsOfferedEvenWithNoFrameInBetween(t *testing.T) {
	cases := []struct {
		next []event.Event
		wait time.Duration
	}{
		{next: nextCallAsks(`"a"`), wait: debounce},
		{next: []event.Event{permissionRequest, blockedOn(event.Permission, 2)}, wait: repaintLag},
		{next: nextCallAsks(`"differs where the dialog does not show it"`), wait: ReactionLimit},
	}
	forEachSource(t, func(t *testing.T, source Source) {
		for _, c := range cases {
			r := approved(t, source)
			r.see(c.next...).expect(AwaitingRepaint, "Withdrawn")
			r.wait(c.wait).expect(Asking, "Offered permission")
			r.answer(Answer{Approve: new(true)}).expect(Confirming, "Press Enter")
		}
	})
}

func TestAnEqualRequestForInputNeedsNoRepaint(t *testing.T) {
	r := atWork(t, Settings{})
	question := event.ScreenChanged{Dialog: &event.Dialog{Text: "Password:"}}
	r.see(question, blockedOn(event.Input, 1)).expect(Asking, "Offered input")
	r.answer(Answer{Text: new("a")}).expect(Asking, "TypeLine a", "Withdrawn", "Offered input")
}
