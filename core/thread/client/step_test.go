package client

import (
	"encoding/json"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// host keeps what a binding keeps between two steps.
type host struct {
	*testing.T
	loop     json.RawMessage
	snapshot gjson.Result
}

// report takes a step with a state, and compares the JSON of its effects.
func (h *host) report(event Event, state, effects string) {
	h.Helper()
	outcome, err := Step(h.loop, json.RawMessage(state), event)
	if err != nil {
		h.Fatal(err)
	}
	h.loop = outcome.Loop
	if outcome.Snapshot != nil {
		h.snapshot = gjson.ParseBytes(outcome.Snapshot)
	}
	if got, _ := json.Marshal(outcome.Effects); string(got) != effects {
		h.Errorf("%s has the effects %s, want %s", event.Kind, got, effects)
	}
}

// step is report with the state of the latest snapshot.
func (h *host) step(event Event, effects string) {
	h.Helper()
	h.report(event, h.snapshot.Get("state").Raw, effects)
}

func (h *host) shows(path, want string) {
	h.Helper()
	if got := h.snapshot.Get(path).Raw; got != want {
		h.Errorf("%s is %s, want %s", path, got, want)
	}
}

const (
	nothing  = `{}`
	wantTick = `{"tick":true}`
)

var (
	tick = Event{Kind: TickEvent}
	stop = Event{Kind: StopEvent}
)

func messageJSON(id string) string {
	return `{"type":"send-message","id":"` + id + `","parts":[{"type":"text","text":"hi"}]}`
}

func command(text string) Event { return Event{Kind: CommandEvent, Command: json.RawMessage(text)} }

func message(id string) Event { return command(messageJSON(id)) }

// sending returns a host whose first request is open, with the message a.
func sending(t *testing.T) *host {
	h := &host{T: t}
	h.step(message("a"), wantTick)
	h.step(tick, `{"start":{"number":1,"commands":[`+messageJSON("a")+`]}}`)
	return h
}

func TestCommandsDuringARequestShareOneFollowUpEvenAfterAFailure(t *testing.T) {
	h := sending(t)
	h.step(message("b"), nothing)
	h.step(command(`{"type":"own"}`), nothing)
	h.step(tick, nothing)
	h.shows("messages.#.[id,parentId]", `[["a",null],["b","a"]]`)

	followUp := `{"number":2,"commands":[` + messageJSON("b") + `,{"type":"own"}]}`
	h.step(Event{Kind: EndEvent, Request: 1, Failure: "lost"}, `{"start":`+followUp+`,"failed":"lost"}`)
	h.shows("[status,error,messages.#.id]", `["submitted",null,["b"]]`)
	h.step(Event{Kind: EndEvent, Request: 2}, `{"finished":true}`)
	h.shows("[status,messages]", `["ready",[]]`)
}

func TestAConfirmedMessageDoesNotComeBack(t *testing.T) {
	h := sending(t)
	h.report(Event{Kind: StateEvent, Request: 1}, `{"queue":[{"id":"a","own":1}]}`, nothing)
	h.shows("[status,messages,queue]", `["streaming",[],[{"id":"a","own":1}]]`)
	h.report(Event{Kind: StateEvent, Request: 1}, `{"queue":null}`, nothing)
	h.shows("[messages,queue]", `[[],[]]`)
}

func TestARequestsErrorOutranksTheStatesUntilTheNextCommand(t *testing.T) {
	h := sending(t)
	h.report(Event{Kind: StateEvent, Request: 1}, `{"error":{"message":"turn"}}`, nothing)
	h.step(Event{Kind: EndEvent, Request: 1, Failure: "request"}, `{"failed":"request"}`)
	h.shows("[status,error.message]", `["error","request"]`)
	h.step(command(`{"type":"own"}`), wantTick)
	h.shows("[status,error.message]", `["error","turn"]`)
}

func TestStopAbortsAndCancelsAndIgnoresTheOldRequest(t *testing.T) {
	h := sending(t)
	h.step(message("b"), nothing)
	h.step(stop, `{"abort":true,"tick":true}`)
	h.step(tick, `{"start":{"number":2,"commands":[`+messageJSON("b")+`,{"type":"cancel"}]}}`)
	h.report(Event{Kind: StateEvent, Request: 1}, `{"title":"late"}`, nothing)
	h.step(Event{Kind: EndEvent, Request: 1, Failure: "aborted"}, nothing)
	h.shows("[status,error,title]", `["submitted",null]`)
}

func TestStopWithoutARequestDropsOnlyMessages(t *testing.T) {
	h := &host{T: t}
	h.step(message("a"), wantTick)
	h.step(command(`{"type":"own"}`), wantTick)
	h.step(stop, nothing)
	h.step(tick, `{"start":{"number":1,"commands":[{"type":"own"}]}}`)
}

func TestAReconnectHasNoCommandsAndDisposeSendsNoCancel(t *testing.T) {
	h := &host{T: t}
	h.step(Event{Kind: ResumeEvent}, wantTick)
	h.step(tick, `{"start":{"number":1,"commands":[]}}`)
	h.step(Event{Kind: DisposeEvent}, `{"abort":true}`)
	h.step(message("a"), nothing)
	h.step(tick, nothing)
}

func TestASnapshotComesOnlyWhenItHasChanged(t *testing.T) {
	first, err := Step(nil, nil, Event{Kind: OpenEvent})
	if err != nil || first.Snapshot == nil {
		t.Fatalf("got %+v and %v", first, err)
	}
	if second, err := Step(first.Loop, nil, tick); err != nil || second.Snapshot != nil {
		t.Errorf("got %s and %v", second.Snapshot, err)
	}
}

func TestBadInputToAStep(t *testing.T) {
	for _, c := range []struct {
		loop, state string
		event       Event
		code        fault.Code
	}{
		{loop: `[]`, event: tick, code: fault.Validation},
		{loop: `{}`, event: Event{Kind: "tock"}, code: fault.Validation},
		{loop: `{}`, event: command(`{"type":"resume"}`), code: fault.Validation},
		{loop: `{}`, state: `[]`, event: tick, code: fault.BadStream},
		{loop: `{}`, state: `{"queue":{}}`, event: tick, code: fault.BadStream},
	} {
		_, err := Step(json.RawMessage(c.loop), json.RawMessage(c.state), c.event)
		if err == nil || fault.From(err).Code != c.code {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}
