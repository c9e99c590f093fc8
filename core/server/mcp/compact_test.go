package mcp_test

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/server/mcp"
)

func TestACompactScreenHasOnlyTheRowsWithText(t *testing.T) {
	c := inMemory(t, mcp.Config{})
	args := script(`printf 'gone\n\n  a\n\nb\n'; exec cat`)
	args["compact"] = true
	launched := c.call("tui_launch", args).has("screen.[text,lines]", `["0|  a\n2|b"]`)
	if strings.Contains(launched.Raw, "\n") {
		t.Errorf("the result is indented: %s", launched.Raw)
	}
	term := c.on(launched)
	term.call("tui_send_keys", object{"keys": "c"}).has("screen.text", `"0|  a\n2|b\n3|c"`)
	term.call("tui_read_screen", object{"includeScrollback": true}).has("screen.text", `"-2|gone\n0|  a\n2|b\n3|c"`)
	term.call("tui_action", object{"keys": "d", "changesOnly": true}).
		has("screen.[text,changes]", `[[{"row":3,"lines":["cd"]}]]`)
	term.call("tui_wait_for", object{"pattern": "cd", "compact": false}).
		has("screen.[text,lines]", `[["  a","","b","cd"]]`)
	term.call("tui_read_screen", object{"numbered": true}).has("screen.lines.1", `"2 | "`)
	term.fails("tui_read_screen", object{"numbered": true, "compact": true}, "compact cannot go with numbered")
	term.call("tui_close", nil).has("finalScreen.text", `"0|  a\n2|b\n3|cd"`)
}

func TestACallOrTheServerCanAskForCompactScreens(t *testing.T) {
	c := inMemory(t, mcp.Config{Compact: true})
	c.call("tui_launch", script("echo a; exec cat")).has("screen.text", `"0|a"`)

	args := script("echo a; exec cat")
	args["compact"] = false
	term := c.on(c.call("tui_launch", args).has("screen.[text,lines]", `[["a","","",""]]`))
	term.call("tui_read_screen", object{"compact": true}).has("screen.text", `"0|a"`)
}

func TestWhatIsCutSaysSo(t *testing.T) {
	c := inMemory(t, mcp.Config{})
	term := c.launch(script("seq 10; read -r line; seq 10010; echo end; exec cat"))
	term.call("tui_read_screen", object{"includeScrollback": true}).has("screen.[lines.0,truncated]", `["1"]`)
	term.call("tui_action", object{"submit": "", "pattern": "end", "timeoutMs": patientMs, "includeScrollback": true}).
		has("screen.[lines.#,truncated]", `[10004,true]`)

	long := strings.Repeat("é", 300)
	term.fails("tui_wait_for", object{"pattern": "(" + long, "isRegex": true}, `Invalid regex pattern "(é`, `é...": `)
	c.fails("tui_close", object{"sessionId": long}, "Session not found: é", "é...\n")
}
