package mcp_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/server/mcp"
)

// invalidMessages has the id and the code of the error for each message, or a list of them for a batch.
var invalidMessages = map[string]string{
	`{"jsonrpc":`: `[null,-32700]`,
	`1`:           `[null,-32600]`,
	`[]`:          `[null,-32600]`,
	`[1]`:         `[[null,-32600]]`,

	`[1,{"jsonrpc":"2.0","id":"a","method":"ping"}]`: `[[null,-32600],["a",-32600]]`,
	`{"jsonrpc":"2.0","id":null,"method":"ping"}`:    `[null,-32600]`,
	`{"jsonrpc":"2.0","id":1.5,"method":"ping"}`:     `[1.5,-32600]`,
	`{"jsonrpc":"2.0","id":{},"method":"ping"}`:      `[null,-32600]`,
	`{"jsonrpc":"1.0","id":2,"method":"ping"}`:       `[2,-32600]`,
	`{"jsonrpc":"2.0","id":3}`:                       `[3,-32600]`,
}

// errorsPath returns the gjson path that gives a value of invalidMessages.
func errorsPath(want string) string {
	if strings.HasPrefix(want, "[[") {
		return "#.[id,error.code]"
	}
	return "[id,error.code]"
}

func TestHTTPAnswersAnInvalidMessageInJSONRPC(t *testing.T) {
	t.Parallel()
	url := serveHTTP(t, newServer(t, mcp.Config{}))
	for message, want := range invalidMessages {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(message))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil || response.StatusCode != http.StatusBadRequest {
			t.Errorf("%s: got %s, %v", message, response.Status, err)
		}
		result{t: t, Result: gjson.ParseBytes(body)}.has(errorsPath(want), want)
	}
}

func TestABadLineIsAnsweredAndTheNextOneServed(t *testing.T) {
	t.Parallel()
	pipes := servePipes(t, newServer(t, mcp.Config{}))
	replies := bufio.NewReader(pipes.Reader)
	exchange := func(lines string) result {
		t.Helper()
		if _, err := fmt.Fprint(pipes.Writer, lines); err != nil {
			t.Fatal(err)
		}
		reply, err := replies.ReadString('\n')
		if err != nil {
			t.Fatal(err)
		}
		return result{t: t, Result: gjson.Parse(reply)}
	}
	const ping = `{"jsonrpc":"2.0","id":7,"method":"ping","params":{"padding":"%s"}}` + "\r\n"
	exchange("{nonsense\n").has("[id,error.code]", "[null,-32700]")
	exchange(fmt.Sprintf(ping, strings.Repeat("x", 17<<20))).has("[id,error.code]", "[null,-32700]")
	for message, want := range invalidMessages {
		exchange(message+"\n").has(errorsPath(want), want)
	}
	exchange(`[{"jsonrpc":"2.0","id":1,"method":"ping"}]`+"\n").has("#.[id,error.code]", "[[1,-32600]]")
	exchange("\r\n  \n"+fmt.Sprintf(ping, "")).has("[id,result]", "[7,{}]")
}

func TestTheEndOfTheInputEndsTheClientsPrograms(t *testing.T) {
	table := mcp.InProcess(os.Environ)
	c := inMemory(t, mcp.Config{Table: table})
	c.launch(echoing(""))
	c.session.Close()
	expectClosed(t, table, 1)
}

func TestHTTPNeedsTheTokenAndRefusesOtherSitesPages(t *testing.T) {
	t.Parallel()
	url := serveHTTP(t, newServer(t, mcp.Config{}))
	const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
	for _, test := range []struct {
		token, origin string
		want          int
	}{
		{token: token, want: http.StatusOK},
		{token: token, origin: "http://localhost:3000", want: http.StatusOK},
		{token: token, origin: "http://[::1]:3000", want: http.StatusOK},
		{token: "", want: http.StatusUnauthorized},
		{token: "wrong", want: http.StatusUnauthorized},
		{token: token, origin: "http://localhost.example.com", want: http.StatusForbidden},
		{token: token, origin: "null", want: http.StatusForbidden},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(initialize))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
		request.Header.Set("Authorization", "Bearer "+test.token)
		request.Header.Set("Origin", test.origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != test.want {
			t.Errorf("%+v: got %s", test, response.Status)
		}
	}
}

func TestHTTPClientsShareTheSessionsAndEachOnesProgramsEndWithIt(t *testing.T) {
	t.Parallel()
	table := mcp.InProcess(os.Environ)
	url := serveHTTP(t, newServer(t, mcp.Config{Table: table}))
	leaving := connect(t, httpTransport(url))
	staying := connect(t, httpTransport(url))
	leaving.launch(echoing(""))
	shared := staying.call("tui_launch", echoing(""))
	staying.call("tui_list_sessions", nil).has("sessions.#", "2")

	// Each client gets the changes since the screen that it was given itself.
	changesOnly := object{"changesOnly": true}
	leaving.on(shared).call("tui_send_keys", object{"keys": "!"})
	leaving.on(shared).call("tui_read_screen", changesOnly).has("screen.changes", "[]")
	staying.on(shared).call("tui_read_screen", changesOnly).has("screen.changes", `[{"row":0,"lines":["ready !"]}]`)

	leaving.session.Close()
	expectClosed(t, table, 1)
	staying.call("tui_list_sessions", nil).
		has("sessions.#.[sessionId,alive]", "[["+shared.Get("sessionId").Raw+",true]]")
}
