package mcp_test

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/server/mcp"
)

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
