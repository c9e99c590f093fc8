package server_test

import (
	"strconv"
	"testing"

	"github.com/coder/websocket"

	"github.com/tuiharness/tuiharness/core/server"
)

// connectTwice returns two clients of one new daemon.
func connectTwice(t *testing.T) (peer, peer) {
	daemon := serve(t, server.Config{})
	return connect(t, daemon, "/v1"), connect(t, daemon, "/v1")
}

func TestCallsEndWhenCancelledOrTheirClientHasGone(t *testing.T) {
	leaving, staying := connectTwice(t)
	staying.expect("spawn", `{"command":"cat"}`, "result.session", "1")
	staying.send(7, "wait", `{"session":1,"text":"never","timeout_ms":600000}`)
	staying.expect("send", `{"session":1,"submit":"a"}`, "result.settled", "true")
	staying.send(8, "cancel", `{"id":7}`)
	if reply := staying.until("id", "7"); reply.Get("error.data.code").Str != "CANCELLED" {
		t.Errorf("got %s", reply.Raw)
	}

	// An exec keeps later ones waiting for as long as it lasts.
	leaving.send(1, "exec", `{"session":1,"input":"mine","wait_text":"never","timeout_ms":600000}`)
	staying.expect("wait", `{"session":1,"text":"mine\nmine","timeout_ms":30000}`, "result.match.row", "2")
	leaving.hangUp()
	staying.expect("exec", `{"session":1,"input":"next","wait_text":"next","timeout_ms":30000}`,
		"result.output", `"next"`)
}

func TestAnOversizedMessageEndsTheConnection(t *testing.T) {
	p := connect(t, serve(t, server.Config{}), "/v1")
	// The daemon may hang up before all of it is written.
	_ = p.socket.Write(t.Context(), websocket.MessageText, make([]byte, 17<<20))
	if _, _, err := p.socket.Read(t.Context()); err == nil {
		t.Error("an oversized message was answered")
	}
}

func TestASubscriberThatDoesNotReadHoldsUpNobody(t *testing.T) {
	notReading, other := connectTwice(t)
	const flood = `"command":"sh","args":["-c","read x; seq -f %0400g 30000; echo END; cat"]`
	other.expect("spawn", `{`+flood+`,"cols":500,"rows":50}`, "result.session", "1")
	for id := range 200 {
		notReading.send(id, "subscribe", `{"session":1}`)
	}
	other.expect("subscribe", `{"session":1}`, "result.subscription", "1")
	other.send(2, "send", `{"session":1,"keys":["Enter"]}`)
	other.until("params.screen.lines.48", "END")
}

func TestSubscriptionsThatHaveEndedDoNotCountTowardsTheLimit(t *testing.T) {
	p := connect(t, serve(t, server.Config{}), "/v1")
	p.expect("spawn", `{"command":"true"}`, "result.session", "1")
	p.expect("wait", `{"session":1,"exit":true,"timeout_ms":30000}`, "result.screen.exit.code", "0")
	for id := 1; id <= 1500 && !t.Failed(); id++ {
		p.expect("subscribe", `{"session":1}`, "result.subscription", strconv.Itoa(id))
	}
	p.expect("unsubscribe", `{"subscription":1}`, "result", "{}")
	p.expect("unsubscribe", `{"subscription":1501}`, "error.data.code", `"VALIDATION_ERROR"`)
}

func TestAConnectionEndsOnlyWhatIsItsOwn(t *testing.T) {
	leaving, staying := connectTwice(t)
	leaving.expect("spawn", `{"command":"cat"}`, "result.session", "1")
	leaving.expect("open_group", `{}`, "result.group", "1")
	leaving.expect("spawn", `{"command":"cat","group":1}`, "result.session", "2")
	staying.expect("spawn", `{"command":"cat"}`, "result.session", "3")
	staying.expect("close_all", `{}`, "result.closed", "1")
	staying.expect("spawn", `{"command":"cat"}`, "result.session", "4")
	leaving.expect("own", `{"session":4}`, "result", "{}")

	leaving.hangUp()
	staying.expect("wait", `{"session":2,"text":"never","timeout_ms":30000}`, "error.data.category", `"session"`)
	staying.expect("wait", `{"session":4,"text":"never","timeout_ms":30000}`, "error.data.category", `"session"`)
	staying.expect("read", `{"session":1}`, "result.exit", "null")
}
