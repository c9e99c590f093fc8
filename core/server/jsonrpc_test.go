package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/server"
)

// dialect has the calls of one route for the session 1. input has a place for the text.
type dialect struct {
	path        string
	inputMethod string
	input       string
	endlessWait string
}

var dialects = map[string]dialect{
	"the table": {
		path:        "/v1",
		inputMethod: "send",
		input:       `{"session":1,"text":%q}`,
		endlessWait: `{"session":1,"text":"never","timeout_ms":600000}`,
	},
	"awn": {
		path:        "/",
		inputMethod: "input",
		input:       `{"id":"00000001","data":%q}`,
		endlessWait: `{"id":"00000001","text":"never","timeout_ms":600000}`,
	},
}

// onEachRoute runs a test with a client of each route, and a client of the table that has started cat.
func onEachRoute(t *testing.T, test func(route dialect, client, table peer)) {
	for name, route := range dialects {
		t.Run(name, func(t *testing.T) {
			daemon := serve(t, server.Config{})
			table := connect(t, daemon, "/v1")
			table.expect("spawn", `{"command":"cat"}`, "result.session", "1")
			test(route, connect(t, daemon, route.path), table)
		})
	}
}

func notification(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params)
}

func (d dialect) typing(text string) string {
	return notification(d.inputMethod, fmt.Sprintf(d.input, text))
}

// nextOutcome reads one message, and returns the id and the error's code or the ping's status of each response.
func (p peer) nextOutcome() string {
	p.Helper()
	const outcome = "[id,error.code,result.status]"
	reply := p.until("no such member", "")
	if reply.IsArray() {
		return reply.Get("#." + outcome).Raw
	}
	return reply.Get(outcome).Raw
}

func pingWithID(id string) string { return `{"jsonrpc":"2.0","method":"ping","id":` + id + `}` }

func batch(members ...string) string { return "[" + strings.Join(members, ",") + "]" }

func TestEachMessageGetsTheReplyOfTheSpecification(t *testing.T) {
	ping := notification("ping", "{}")
	unknown := notification("nothing", "{}")
	tests := []struct{ message, want string }{
		{message: ``, want: `[null,-32700]`},
		{message: `{"jsonrpc":"2.0","method":"ping`, want: `[null,-32700]`},
		{message: `[` + ping + `,{"jsonrpc"]`, want: `[null,-32700]`},
		{message: `1`, want: `[null,-32600]`},
		{message: `null`, want: `[null,-32600]`},
		{message: `{}`, want: `[null,-32600]`},
		{message: ` [ ] `, want: `[null,-32600]`},
		{message: `[1]`, want: `[[null,-32600]]`},
		{message: `[null,"a",[]]`, want: `[[null,-32600],[null,-32600],[null,-32600]]`},
		{message: "[" + strings.Repeat("1,", 1<<16) + "1]", want: `[null,-32600]`},
		{message: `{"jsonrpc":"2.0","method":1,"params":"bar"}`, want: `[null,-32600]`},
		{message: `{"jsonrpc":"2.0","method":null,"id":1}`, want: `[1,-32600]`},
		{message: `{"jsonrpc":2.0,"method":"ping","id":1}`, want: `[1,-32600]`},
		{message: `{"method":"ping","id":1}`, want: `[1,-32600]`},
		{message: `{"jsonrpc":"2.0","Method":"ping","id":1}`, want: `[1,-32600]`},
		{message: `{"jsonrpc":"2.0","method":"ping","params":3,"id":1}`, want: `[1,-32600]`},
		{message: `{"jsonrpc":"2.0","method":"ping","params": null,"id":1}`, want: `[1,"ok"]`},
		{message: `{"jsonrpc":"2.0","method":"nothing","id":null}`, want: `[null,-32601]`},
		{message: pingWithID(`null`), want: `[null,"ok"]`},
		{message: pingWithID(`0`), want: `[0,"ok"]`},
		{message: pingWithID(`""`), want: `["","ok"]`},
		{message: pingWithID(`-1.5`), want: `[-1.5,"ok"]`},
		{message: pingWithID(`123456789012345678901`), want: `[123456789012345678901,"ok"]`},
		{message: pingWithID(`true`), want: `[null,-32600]`},
		{message: pingWithID(`[1]`), want: `[null,-32600]`},
		{message: batch(pingWithID(`null`), pingWithID(`null`)), want: `[[null,"ok"],[null,"ok"]]`},
		{
			message: batch(pingWithID(`1`), ping, `{"foo":"boo"}`, unknown, pingWithID(`"1"`)),
			want:    `[[1,"ok"],[null,-32600],["1","ok"]]`,
		},
	}
	onEachRoute(t, func(_ dialect, client, _ peer) {
		for _, test := range tests {
			// A reply to one of these notifications would be taken for that to a message of the table.
			client.write(unknown)
			client.write(batch(ping, unknown))
			client.write(test.message)
			if got := client.nextOutcome(); got != test.want {
				client.Errorf("%.100s: got %s, want %s", test.message, got, test.want)
			}
		}
	})
}

func TestANotificationHoldsUpNoLaterRequest(t *testing.T) {
	onEachRoute(t, func(route dialect, client, _ peer) {
		waiting := notification("wait", route.endlessWait)
		client.write(waiting)
		client.write(batch(waiting, pingWithID("2")))
		if got := client.nextOutcome(); got != `[[2,"ok"]]` {
			client.Errorf("got %s", got)
		}
	})
}

func TestInputArrivesInTheOrderOfItsRequests(t *testing.T) {
	onEachRoute(t, func(route dialect, client, table peer) {
		for index, digit := range strings.Split("01234", "") {
			client.write(route.typing(digit))
			client.write(batch(route.typing("a"), route.typing("b")))
			client.send(index, route.inputMethod, fmt.Sprintf(route.input, "c"))
		}
		client.until("id", "4")
		table.expect("read", `{"session":1}`, "result.lines.0", `"0abc1abc2abc3abc4abc"`)
	})
}

func TestANotificationOutlivesItsConnection(t *testing.T) {
	onEachRoute(t, func(route dialect, client, table peer) {
		client.write(batch(route.typing("by"), route.typing("e")))
		client.hangUp()
		table.expect("wait", `{"session":1,"text":"bye","timeout_ms":30000}`, "result.match.row", "0")
	})
}

func TestCancelReachesACallOfABatchAndAnIDIsUsedOnceAtATime(t *testing.T) {
	p := connect(t, serve(t, server.Config{}), "/v1")
	p.expect("spawn", `{"command":"cat"}`, "result.session", "1")
	p.write(batch(`{"jsonrpc":"2.0","id":"w","method":"wait","params":` + dialects["the table"].endlessWait + `}`))
	p.write(pingWithID(`"w"`))
	if got := p.nextOutcome(); got != `["w",-32600]` {
		t.Errorf("got %s", got)
	}
	p.write(notification("cancel", `{"id":"w"}`))
	if reply := p.until("0.id", "w"); reply.Get("0.error.data.code").Str != "CANCELLED" {
		t.Errorf("got %s", reply.Raw)
	}
}
