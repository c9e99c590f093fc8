package turn

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/agent/event"
)

const debounce = 500 * time.Millisecond

var (
	inputBox = event.ScreenChanged{Cols: 80, AtPrompt: true}
	busy     = event.ScreenChanged{Cols: 80, AtPrompt: true, Busy: true}
	panel    = event.ScreenChanged{Cols: 80, DialogShown: true}

	recordedPrompt = event.PromptRecorded{Text: "go"}
	reply          = event.Said{Text: "Hi"}
	call           = event.ToolCalled{CallID: "1", Name: "Run"}
)

func idle(starts int) event.Event { return event.StatusReported{Activity: event.Idle, Starts: starts} }

func working(starts int) event.Event {
	return event.StatusReported{Activity: event.Working, Starts: starts}
}

func blockedOn(kind event.DialogKind, starts int) event.Event {
	return event.StatusReported{Activity: event.Blocked, Kind: kind, Starts: starts}
}

func dialogMarked(marked int) event.Event {
	options := []event.Option{{Label: "Yes", Approves: true}, {Label: "Yes, always"}, {Label: "No", Denies: true}}
	dialog := &event.Dialog{Text: "Run it?", Options: options, Marked: marked}
	return event.ScreenChanged{Cols: 80, DialogShown: true, Dialog: dialog}
}

// run feeds a machine, and checks what comes out of it.
type run struct {
	*testing.T
	*Machine
	clock time.Time
}

func launch(t *testing.T, settings Settings) *run {
	settings.Name = "it"
	settings.Debounce = debounce
	if settings.Sources == nil {
		settings.Sources = []Source{FromStatus, FromHooks, FromScreen}
	}
	return &run{T: t, Machine: New(settings, conversation.New()), clock: time.Unix(1, 0)}
}

// submitted returns a machine that has just entered a prompt.
func submitted(t *testing.T, settings Settings, prompt string) *run {
	r := launch(t, settings)
	r.steps(inputBox, idle(0))
	r.clock = r.clock.Add(firstStatusLag)
	r.steps()
	r.Ask("id", prompt)
	r.see().expect(Submitted, "Submit "+prompt)
	return r
}

func atWork(t *testing.T, settings Settings) *run {
	r := submitted(t, settings, "go")
	r.see(working(1), event.PromptSubmitted{}, recordedPrompt).expect(Working, "Taken")
	return r
}

func asking(t *testing.T, settings Settings) *run {
	r := atWork(t, settings)
	r.see(blockedOn(event.Permission, 1), dialogMarked(0), call).expect(Asking, "Offered permission")
	return r
}

// steps runs the machine until it waits, and describes its effects.
func (r *run) steps(events ...event.Event) []string {
	r.Observe(r.clock, events)
	var described []string
	for range 100 {
		effects, moved := r.Step()
		if !moved {
			return described
		}
		for _, effect := range effects {
			described = append(described, describe(effect))
		}
	}
	r.Fatalf("the machine does not come to rest; it is in %s", r.State())
	return nil
}

func describe(effect Effect) string {
	name := strings.TrimPrefix(fmt.Sprintf("%T", effect), "turn.")
	switch effect := effect.(type) {
	case Submit:
		return name + " " + effect.Text
	case TypeLine:
		return name + " " + effect.Text
	case Press:
		return name + " " + string(effect.Key)
	case Offered:
		return name + " " + string(effect.Kind)
	case Failed:
		return name + ": " + effect.Err.Message
	case Finished:
		return name + " " + []string{"done", "denied", "interrupted", "blocked"}[effect.Outcome]
	default:
		return name
	}
}

type reaction struct {
	*run
	effects []string
}

func (r *run) see(events ...event.Event) reaction {
	return reaction{run: r, effects: r.steps(events...)}
}

func (r *run) wait(duration time.Duration) reaction {
	r.clock = r.clock.Add(duration)
	return r.see()
}

func (r *run) answer(answer Answer) reaction {
	if err := r.Answer(answer); err != nil {
		r.Fatal(err)
	}
	return r.see()
}

func (r *run) cancel() reaction {
	r.Cancel()
	return r.see()
}

func (r reaction) expect(state State, effects ...string) {
	r.Helper()
	if r.State() != state || !slices.Equal(r.effects, effects) {
		r.Fatalf("got %s after %q, want %s after %q", r.State(), r.effects, state, effects)
	}
}

const unexpectedDialog = "Failed: it shows a dialog that is not a permission or a question"

func TestATurnEndsOnlyWhenTheTranscriptHasCaughtUp(t *testing.T) {
	r := atWork(t, Settings{})
	r.see(idle(1)).expect(AwaitingTranscript)
	r.see(reply, event.TurnEnded{}).expect(Idle, "Finished done")
}

func TestATurnThatFallsBetweenTwoStepsIsNotMissed(t *testing.T) {
	r := submitted(t, Settings{}, "go")
	r.see(idle(1), recordedPrompt, reply, event.TurnEnded{}).expect(Idle, "Taken", "Finished done")
}

func TestALostEnterIsPressedAgainButNeverIntoADialog(t *testing.T) {
	r := submitted(t, Settings{MayLoseEnter: true}, "go")
	r.see(event.ScreenChanged{AtPrompt: true, DialogShown: true}).wait(3 * keyLag).expect(Submitted)
	r.see(event.ScreenChanged{AtPrompt: true}).wait(keyLag).expect(Submitted, "Press Enter")
	r.see(idle(1), recordedPrompt, reply, event.TurnEnded{}).expect(Idle, "Taken", "Finished done")
}

func TestWithoutATranscriptTheReplyComesFromTheHook(t *testing.T) {
	r := atWork(t, Settings{})
	r.see(event.ReplyFinished{Text: "Hi"}, idle(1)).expect(AwaitingTranscript)
	if left, _ := r.Timeout(); left != lastRecordLag {
		t.Errorf("the timeout is %v", left)
	}
	r.wait(transcriptLag).expect(Idle, "Finished done")
	if text := *r.conversation.Messages[1].Parts[0].Text; text != "Hi" {
		t.Errorf("the reply is %q", text)
	}
}

func TestAScreenThatHasOnlyStalledDoesNotEndTheTurn(t *testing.T) {
	r := submitted(t, Settings{Sources: []Source{FromScreen}}, "go")
	r.see(inputBox).expect(Working, "Taken")
	r.wait(debounce).expect(AwaitingTranscript)
	r.see(busy, recordedPrompt).expect(Working)
	r.see(inputBox).expect(Working)
	r.wait(debounce).expect(AwaitingTranscript)
	r.see(call, dialogMarked(0)).expect(Asking, "Offered permission")
}

func TestAnErrorFailsTheTurn(t *testing.T) {
	r := atWork(t, Settings{})
	r.see(idle(1), event.TurnEnded{Failure: "no cheese"}).
		expect(Idle, "Settle", "Failed: the turn failed: no cheese", "Finished done")
}

func TestAPromptThatIsNotTakenIsClearedAway(t *testing.T) {
	r := submitted(t, Settings{CanClearInput: true}, "go")
	r.wait(ReactionLimit).expect(AwaitingClear, `Failed: it did not take the prompt "go"`, "Press clear")
	r.see(inputBox).expect(AwaitingClear, "Press clear")
	r.wait(clearLag).expect(Idle, "Finished done")
}

func TestASlashCommandNeedsNoWork(t *testing.T) {
	r := submitted(t, Settings{}, "/nosuch now")
	r.see(event.ScreenChanged{Cols: 80, UnknownCommands: []string{"/nosuch"}}).expect(Submitted)
	r.wait(debounce).expect(Idle, "Taken", "Failed: it has no command /nosuch", "Finished done")
}

func TestAPanelStopsAPromptUntilItIsClosed(t *testing.T) {
	r := launch(t, Settings{})
	r.see(idle(0), panel).expect(Idle, "Ready")
	r.Ask("id", "go")
	r.see().expect(AwaitingInputBox)
	r.wait(debounce).expect(Idle, unexpectedDialog, "Finished done")
	r.ClosePanel()
	r.see().expect(ClosingPanel, "Press interrupt")
	r.see(inputBox).expect(Idle, "Finished interrupted")
}

func TestADialogOfNoKnownKindFailsOneTurnOnly(t *testing.T) {
	r := atWork(t, Settings{})
	r.see(blockedOn("", 1)).expect(UnknownDialog)
	r.wait(debounce).expect(Idle, unexpectedDialog, "Finished done")
}

func TestADialogIsOfferedWithItsOwnCall(t *testing.T) {
	r := atWork(t, Settings{})
	r.see(call, event.ToolStarting{CallID: "2"}, blockedOn(event.Permission, 1)).expect(AwaitingDialog)
	r.see(dialogMarked(0)).expect(AwaitingCall)
	r.see(event.ToolReturned{CallID: "1"}, event.ToolCalled{CallID: "2"}).expect(Asking, "Offered permission")
	if id := r.dialog.call.ToolCallID; id != "2" {
		t.Errorf("the call is %s", id)
	}
}

func TestAnAnswerWaitsForTheDialogAndSeesTheMarkBeforeItConfirms(t *testing.T) {
	r := asking(t, Settings{DialogDelay: time.Second})
	r.answer(Answer{Options: []string{"no"}}).expect(Asking)
	r.wait(time.Second).expect(MovingMark, "Press Down")
	r.see(dialogMarked(1)).expect(MovingMark, "Press Down")
	r.see(dialogMarked(2)).expect(Confirming, "Press Enter")
	r.see(inputBox, idle(1)).expect(AwaitingAbort, "Withdrawn")
	r.wait(lastRecordLag).expect(Idle, "Finished denied")
}

func TestADroppedKeyIsPressedAgainButNotForEver(t *testing.T) {
	r := asking(t, Settings{})
	r.answer(Answer{Approve: new(false)}).expect(Confirming, "Press deny")
	r.wait(keyLag+debounce).expect(Confirming, "Press deny")
	r.wait(ReactionLimit).expect(Idle, "Failed: it did not react to the key that denies", "Finished done")
}

func TestAnAnswerIsNotTypedIntoTheNextDialogThatLooksTheSame(t *testing.T) {
	r := asking(t, Settings{DialogDelay: time.Second})
	r.answer(Answer{Approve: new(true)}).expect(Asking)
	r.see(blockedOn(event.Permission, 2)).expect(AwaitingRepaint, "Withdrawn")
	r.wait(repaintLag).expect(Asking, "Offered permission")
	r.wait(time.Minute).expect(Asking)
}

func TestADialogsOwnLateRequestDoesNotDropItsAnswer(t *testing.T) {
	request := event.PermissionRequested{Kind: event.Permission}
	for _, next := range [][]event.Event{{request, request}, {event.ToolStarting{CallID: "2"}, request}, {request}} {
		r := atWork(t, Settings{Sources: []Source{FromHooks}, DialogDelay: time.Second})
		r.see(request) // This is an earlier call's.
		r.see(event.ToolStarting{CallID: "1"}, call, dialogMarked(0)).expect(Asking, "Offered permission")
		r.answer(Answer{Approve: new(true)}).expect(Asking)
		r.see(next...)
		isOwnRequest := len(next) == 1
		if pressed := slices.Contains(r.wait(time.Second).effects, "Press Enter"); pressed != isOwnRequest {
			t.Errorf("after %+v, whether Enter is pressed is %v", next, pressed)
		}
	}
}

func TestAnInterruptWaitsForThePromptAndTakesItOutOfTheInputBox(t *testing.T) {
	r := submitted(t, Settings{CanClearInput: true}, "go")
	r.see(working(1)).expect(Working, "Taken")
	r.cancel().expect(PreparingInterrupt)
	r.see(recordedPrompt).expect(Interrupting, "Press interrupt")
	r.see(idle(1), event.TurnEnded{Aborted: true}).expect(AwaitingClear, "Settle", "Press clear")
	r.wait(clearLag).expect(Idle, "Finished interrupted")
}

func TestWithHooksAloneAStillScreenEndsAnInterrupt(t *testing.T) {
	r := atWork(t, Settings{Sources: []Source{FromHooks}})
	r.see(busy, reply).expect(Working)
	r.cancel().expect(Interrupting, "Press interrupt")
	r.see(inputBox).expect(Interrupting)
	r.wait(debounce).expect(Idle, "Settle", "Finished interrupted")
}

func TestAProgramThatReadsLines(t *testing.T) {
	r := atWork(t, Settings{InterruptOnce: true})
	r.see(event.NextLineAwaited{}).expect(Working, "SubmitNextLine")
	question := event.ScreenChanged{Dialog: &event.Dialog{Text: "Name?"}}
	r.see(question, blockedOn(event.Input, 1)).expect(Asking, "Offered input")
	if err := r.Answer(Answer{Text: new("Ada")}); err != nil {
		t.Fatal(err)
	}
	r.Step()
	if effects, _ := r.Step(); len(effects) != 1 || describe(effects[0]) != "TypeLine Ada" {
		t.Fatalf("the effects are %v", effects)
	}
	r.see(event.ScreenChanged{}, working(1)).expect(Working, "Withdrawn")
	r.cancel().expect(Working, "Press interrupt")
	r.wait(time.Hour).expect(Working)
	r.see(reply, event.TurnEnded{Aborted: true}, idle(1)).expect(Idle, "Finished interrupted")
}

func TestAPersonStartsATurnByWorkAndNotByTyping(t *testing.T) {
	r := launch(t, Settings{Sources: []Source{FromScreen}})
	r.see(inputBox).expect(Starting)
	r.wait(debounce).expect(Idle, "Ready")
	r.see(inputBox).expect(Idle)
	r.see(busy).expect(Working, "Opened")
}

func TestAScreenThatLooksReadyWaitsForAFirstStatus(t *testing.T) {
	r := launch(t, Settings{})
	r.see(inputBox).expect(Starting)
	r.wait(debounce).expect(Starting)
	r.wait(firstStatusLag).expect(Idle, "Ready")
}

func TestADialogAtTheLaunchIsAnswered(t *testing.T) {
	r := launch(t, Settings{})
	r.see(dialogMarked(0)).expect(Asking, "Offered startup")
	r.answer(Answer{Approve: new(true)}).expect(Confirming, "Press Enter")
	r.see(inputBox, idle(0)).expect(Idle, "Withdrawn", "Ready")
}

func TestTheLastArgumentMayBeTheFirstPrompt(t *testing.T) {
	r := launch(t, Settings{MayStartWithPrompt: true})
	r.see(idle(0)).expect(AwaitingArgumentPrompt)
	r.see(event.PromptSubmitted{}).expect(AwaitingFirstWork)
	r.see(working(1)).expect(Working, "Opened", "Ready")

	r = launch(t, Settings{MayStartWithPrompt: true})
	r.see(idle(0)).expect(AwaitingArgumentPrompt)
	r.wait(argumentLag).expect(Idle, "Ready")
}

func TestOutcomes(t *testing.T) {
	var (
		complete = conversation.Progress{}
		open     = conversation.Progress{Open: true}
		aborted  = conversation.Progress{Aborted: true}
	)
	for _, c := range []struct {
		user     userActions
		recorded conversation.Progress
		want     Outcome
	}{
		{userActions{}, complete, Done},
		{userActions{}, open, Done},
		{userActions{}, aborted, Interrupted},
		{userActions{interrupted: true}, complete, Done},
		{userActions{interrupted: true}, open, Interrupted},
		{userActions{interrupted: true}, aborted, Interrupted},
		{userActions{denied: true}, complete, Done},
		{userActions{denied: true}, open, Denied},
		{userActions{denied: true, interrupted: true}, aborted, Denied},
	} {
		if got := outcome(c.user, c.recorded); got != c.want {
			t.Errorf("%+v with %+v gives %d, not %d", c.user, c.recorded, got, c.want)
		}
	}
}

func TestALabelIsFoundWholeOrByAPartThatOnlyOneHas(t *testing.T) {
	labels := []string{"Yes, always", "Yes", "No"}
	for text, want := range map[string]int{"Yes": 1, "ALWAYS": 0, "yes": -1, "maybe": -1} {
		if got := findLabel(labels, text); got != want {
			t.Errorf("%s finds %d, not %d", text, got, want)
		}
	}
}

func TestEveryStateLeadsBackToIdleAndIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/internals/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	table := transitions(Settings{})
	fromLaunch := reachable(table, Starting, AwaitingInputBox)
	for state := range table {
		if !fromLaunch[state] || !reachable(table, state)[Idle] {
			t.Errorf("%s is cut off", state)
		}
		if !strings.Contains(string(page), string(state)) {
			t.Errorf("the docs do not have %s", state)
		}
	}
	if len(fromLaunch) != len(table) {
		t.Errorf("%d states can be reached, but %d have transitions", len(fromLaunch), len(table))
	}
}

func reachable(table map[State][]transition, queue ...State) map[State]bool {
	reached := map[State]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if reached[queue[0]] {
			continue
		}
		reached[queue[0]] = true
		for _, each := range table[queue[0]] {
			queue = append(queue, each.to)
		}
	}
	return reached
}
