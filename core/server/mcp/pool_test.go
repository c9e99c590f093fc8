package mcp_test

import (
	"context"
	"errors"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server/mcp"
)

// expectClosed waits until a session's program has been ended. The table's handles count from 1.
func expectClosed(t *testing.T, table mcp.Table, handle int) {
	t.Helper()
	params := object{"session": handle, "text": "never", "timeout_ms": patientMs}
	if err := table.Call(t.Context(), "wait", params, nil); err == nil || fault.From(err).Category != "session" {
		t.Errorf("session %d has not ended: %v", handle, err)
	}
}

func TestAtTheLimitTheErrorSaysWhichSessionToClose(t *testing.T) {
	c := inMemory(t, mcp.Config{MaxSessions: 2})
	const refusal = "Maximum number of concurrent sessions (2) reached."
	first := c.launch(script("echo first; exec cat"))
	second := c.launch(script("echo second; exec cat"))
	c.fails("tui_launch", nil, refusal, "least recently used is "+first.sessionID+" (sh -c echo first; exec cat)")

	first.call("tui_read_screen", nil)
	c.fails("agent_start", shellREPL(), refusal, "least recently used is "+second.sessionID)

	first.call("tui_action", object{"specialKey": "ctrl+d", "until": "exit", "timeoutMs": patientMs})
	c.fails("tui_launch", nil, refusal, "Call tui_close on "+first.sessionID, "whose program has ended")

	first.call("tui_close", nil)
	c.launch(nil)
}

func TestLaunchesAtTheSameTimeDoNotExceedTheLimit(t *testing.T) {
	c := inMemory(t, mcp.Config{MaxSessions: 3})
	var launching sync.WaitGroup
	var launched atomic.Int32
	for range 6 {
		launching.Go(func() {
			reply, err := c.session.CallTool(t.Context(), &sdk.CallToolParams{Name: "tui_launch"})
			if err == nil && !reply.IsError {
				launched.Add(1)
			}
		})
	}
	launching.Wait()
	if launched.Load() != 3 {
		t.Errorf("%d launches have succeeded", launched.Load())
	}
	c.call("tui_list_sessions", nil).has("sessions.#", "3")
}

func TestASessionThatWasClosedElsewhereLeavesThePool(t *testing.T) {
	table := mcp.InProcess(os.Environ)
	c := inMemory(t, mcp.Config{Table: table, MaxSessions: 2})
	first := c.launch(echoing(""))
	c.launch(echoing(""))
	if err := table.Call(t.Context(), "close_all", object{}, nil); err != nil {
		t.Fatal(err)
	}
	first.fails("tui_read_screen", nil, "Session not found: "+first.sessionID)
	c.launch(nil)
	c.launch(nil)
}

func TestLaunchedGivesTheAttachCommandOrFailsTheLaunch(t *testing.T) {
	table := mcp.InProcess(os.Environ)
	launched := func(_ context.Context, session int64) (string, error) {
		if session > 1 {
			return "", errors.New("the daemon has gone")
		}
		return "watch " + strconv.FormatInt(session, 10), nil
	}
	c := inMemory(t, mcp.Config{Table: table, Launched: launched})
	c.call("tui_launch", echoing("")).has("attach", `"watch 1"`)
	c.fails("tui_launch", echoing(""), "Launch failed: the daemon has gone")

	var open api.ListResult
	if err := table.Call(t.Context(), "list", object{}, &open); err != nil || len(open.Sessions) != 1 {
		t.Errorf("the table has %+v (%v)", open.Sessions, err)
	}
}
