package mcp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/server/mcp"
)

// listTools returns the server's tools as JSON.
func listTools(t *testing.T, c client) []byte {
	t.Helper()
	listed, err := c.session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(listed.Tools)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestTheSchemasHaveOneTypeAPropertyAndStateTheDefaults(t *testing.T) {
	c := inMemory(t, mcp.Config{})
	encoded := listTools(t, c)
	if bytes.Contains(encoded, []byte(`"type":[`)) {
		t.Error("a property has a list of types")
	}
	result{t: t, Result: gjson.ParseBytes(encoded)}.
		has("#", "12").
		has(`#(annotations.readOnlyHint==true)#.name`, `["tui_list_sessions","tui_read_screen","tui_wait_for"]`).
		has(`#(name=="tui_exec").inputSchema.required`, `["sessionId","input"]`).
		has(`#(name=="tui_launch").inputSchema.properties.cols.description`, `"Default 100"`).
		has(`#(name=="tui_wait_for").inputSchema.properties.timeoutMs.description`, `"Default 10000"`).
		has(`#(name=="tui_action").inputSchema.properties.mouse.properties.row.description`, `"From 0"`)
}

func TestEachValueOfAnEnumIsTakenAndSoAreOthers(t *testing.T) {
	c := inMemory(t, mcp.Config{})
	encoded := listTools(t, c)
	for _, test := range []struct {
		tool, argument string
		// first has AgentCore's values, with which the enum starts.
		first    []string
		unlisted []string
	}{
		{tool: "tui_send_keys", argument: "specialKey", first: agentcore.SpecialKeys, unlisted: []string{"Alt+x"}},
		{tool: "tui_action", argument: "specialKey", first: agentcore.SpecialKeys, unlisted: []string{"q"}},
		{tool: "tui_screenshot", argument: "format", first: []string{"text", "svg"}},
		{tool: "tui_screenshot", argument: "theme", first: []string{"dark", "light"}},
		{
			tool: "tui_close", argument: "signal",
			first: []string{"SIGTERM", "SIGKILL", "SIGHUP"}, unlisted: []string{"alrm"},
		},
	} {
		path := fmt.Sprintf(`#(name==%q).inputSchema.properties.%s.enum`, test.tool, test.argument)
		var values []string
		for _, value := range gjson.GetBytes(encoded, path).Array() {
			values = append(values, value.Str)
		}
		if len(values) < len(test.first) || !slices.Equal(values[:len(test.first)], test.first) {
			t.Errorf("%s of %s has the values %q", test.argument, test.tool, values)
		}
		reader := script("ulimit -c 0; stty raw -echo; echo ready; exec cat >/dev/null")
		term := c.launch(reader)
		for _, value := range slices.Concat(values, test.unlisted) {
			term.call(test.tool, object{test.argument: value})
			if test.tool == "tui_close" {
				term = c.launch(reader)
			}
		}
	}
}

func TestASessionFromLaunchToClose(t *testing.T) {
	overEachTransport(t, func(c client) {
		dir := c.TempDir()
		args := script("seq 4; echo $WORD; exec cat")
		args["env"] = object{"WORD": "<é>"}
		args["cwd"] = dir
		launched := c.call("tui_launch", args).
			has("@keys", `["sessionId","pid","dimensions","screen"]`).
			has("screen.[lines,cursor]", `[["3","4","<é>",""],{"x":0,"y":3}]`).
			has("screen.[dimensions,bufferType]", `[{"cols":60,"rows":4},"normal"]`)
		c.call("tui_list_sessions", nil).
			has("sessions.#.[sessionId,pid]", "["+launched.Get("[sessionId,pid]").Raw+"]").
			has("sessions.0.[command,cwd,alive]", fmt.Sprintf(`["sh -c seq 4; echo $WORD; exec cat",%q,true]`, dir))

		term := c.on(launched)
		term.call("tui_read_screen", object{"numbered": true, "includeScrollback": true}).
			has("screen.lines", `["1 | 1","2 | 2","3 | 3","4 | 4","5 | <é>","6 | "]`)
		term.call("tui_send_keys", object{"keys": "ab"}).has("[settled,screen.lines.3]", `[true,"ab"]`)
		term.call("tui_send_keys", object{"specialKey": "backspace", "changesOnly": true}).
			has("screen.[lines,changes]", `[[{"row":3,"lines":["a"]}]]`)
		term.call("tui_close", nil).has("[exitCode,signal,finalScreen.lines.3]", `[null,"SIGTERM","a"]`)
		term.fails("tui_close", nil, "Session not found: "+term.sessionID)
		c.call("tui_list_sessions", nil).has("sessions", "[]")
	})
}

func TestTheDefaultsOfALaunch(t *testing.T) {
	t.Setenv("INIT_CWD", "/npm")
	c := connect(t, servePipes(t, newServer(t, mcp.Config{})))
	c.call("tui_launch", object{"command": nil}).
		has("[dimensions,screen.lines.0]", `[{"cols":100,"rows":30},"default"]`)
	c.call("tui_launch", object{"args": []string{"other"}}).has("screen.lines.0", `"other"`)
	c.call("tui_launch", script("echo ${INIT_CWD-unset}")).has("screen.lines.0", `"unset"`)
}

func TestAFailedLaunchHasTheExitCodeAndTheScreenAndTakesNoPlace(t *testing.T) {
	c := inMemory(t, mcp.Config{MaxSessions: 1})
	c.fails("tui_launch", script("echo boom; exit 3"),
		"Launch failed: ", "\nCommand: sh -c echo boom; exit 3\nCWD: /", "\nExit code: 3\n", "| boom")
	c.fails("tui_launch", object{"command": "no-such-program"}, "Launch failed: ", "\nExit code: none\n")
	c.fails("tui_launch", object{"cols": 0}, "Launch failed: cols must be")
	c.launch(echoing(""))
}

func TestAnActionTakesEveryKindOfInput(t *testing.T) {
	overEachTransport(t, func(c client) {
		const pasteAndMouseModes = `\033[?2004h\033[?1000h\033[?1006h`
		term := c.launch(echoing(pasteAndMouseModes))
		term.call("tui_action", object{"resize": object{"cols": 120}}).has("@keys", `["settled","screen"]`)
		term.call("tui_action", object{"press": []string{"shift+tab", "alt+x"}})
		term.call("tui_action", object{"paste": "a"})
		term.call("tui_action", object{"submit": "b"})
		term.call("tui_action", object{"mouse": object{"text": "ready"}})
		term.call("tui_action", object{"mouse": object{"action": "wheel", "direction": "down", "row": 1, "col": 2}})
		term.call("tui_action", object{"keys": "!", "waitMs": 0, "pattern": "!", "timeoutMs": patientMs}).
			has("@keys", `["settled","found","elapsed","screen"]`).
			has("screen.lines.0", `"ready ^[[Z^[x^[[200~a^[[201~^[[200~b^[[201~^M^[[<0;3;1M^[[<0;3;1m^[[<65;3;2M!"`)
	})
}

func TestAnActionResumesAStoppedProgram(t *testing.T) {
	term := inMemory(t, mcp.Config{}).launch(object{"command": "cat"})
	term.call("tui_action", object{"specialKey": "ctrl+z"}).has("stopped", "true")
	term.call("tui_action", object{"signal": "SIGCONT"}).has("@keys", `["settled","screen"]`)
}

func TestAMenuIsDescribedAndChosenFrom(t *testing.T) {
	c := inMemory(t, mcp.Config{})
	term := c.launch(object{"command": "python3", "args": []string{"../../../examples/apps/menu.py"}})
	shown := term.call("tui_wait_for", object{"pattern": "Espresso", "elements": true, "timeoutMs": patientMs})
	if focused := shown.Get(`elements.#(%"option*(focused)")`).Str; !strings.Contains(focused, "Espresso") {
		t.Errorf("the elements are %s", shown.Get("elements"))
	}
	chosen := term.call("tui_action", object{"choose": "Hot chocolate", "pattern": "Your name:"}).has("found", "true")
	if lines := chosen.Get("screen.lines").Raw; !strings.Contains(lines, "> Hot chocolate") {
		t.Errorf("the screen is %s", lines)
	}
}

func TestAFieldIsFilledAndBoxesAreSet(t *testing.T) {
	if _, err := exec.LookPath("dialog"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("dialog is not installed")
	}
	order := script(`printf 'Name: '; read name
		toppings=$(dialog --stdout --checklist Toppings 10 40 2 ham Ham on onions Onions off)
		echo "$name wants $toppings."; read line`)
	order["rows"] = 12
	term := inMemory(t, mcp.Config{}).launch(order)
	fill := object{"label": "Name", "text": "Ada"}
	term.call("tui_action", object{"fill": fill, "timeoutMs": patientMs}).has("verified", `"text"`)
	term.call("tui_action", object{"specialKey": "enter", "pattern": "Onions", "timeoutMs": patientMs})
	term.call("tui_action", object{"check": "Onions"})
	term.call("tui_action", object{"uncheck": "Ham"})
	confirm := object{"specialKey": "enter", "pattern": "Ada wants onions.", "timeoutMs": patientMs}
	term.call("tui_action", confirm).has("found", "true")
}

func TestEveryKindOfWait(t *testing.T) {
	overEachTransport(t, func(c client) {
		term := c.launch(script("seq 4; echo 'total: 42'; read line; exit 5"))
		for _, test := range []struct {
			args  object
			found string
		}{
			{args: object{"pattern": "total"}, found: "true"},
			{args: object{"pattern": `(?<=total: )\d+$`, "isRegex": true}, found: "true"},
			{args: object{"pattern": `\d+`, "timeoutMs": 1}, found: "false"},
			{args: object{"pattern": "never", "until": "gone"}, found: "true"},
			{args: object{"pattern": `\d+`, "isRegex": true, "until": "gone", "timeoutMs": 1}, found: "false"},
			{args: object{"until": "stable"}, found: "true"},
			{args: object{"until": "exit", "timeoutMs": 1}, found: "false"},
		} {
			term.call("tui_wait_for", test.args).has("found", test.found).has("screen.lines.2", `"total: 42"`)
		}
		term.call("tui_action", object{"pattern": "total", "includeScrollback": true}).
			has("[settled,found,screen.lines.0]", `[true,"1"]`)
		term.call("tui_action", object{"specialKey": "enter", "pattern": "never", "timeoutMs": 10 * patientMs}).
			has("[found,exit]", `[false,{"exitCode":5,"signal":null}]`)
	})
}

func TestExec(t *testing.T) {
	overEachTransport(t, func(c client) {
		shell := c.launch(object{"command": "sh", "env": object{"PS1": "$ "}})
		shell.call("tui_exec", object{"input": "echo one; echo two", "timeoutMs": patientMs}).
			has("@this", `{"output":"one\ntwo","finished":true,"exitCode":0,"prompt":"$"}`)

		long := shell.call("tui_exec", object{"input": "seq 9000", "timeoutMs": patientMs}).has("truncated", "true")
		if output := long.Get("output").Str; len(output) != 32<<10 || !strings.HasSuffix(output, "\n9000") {
			c.Errorf("the output has %d bytes, and starts with %.20q", len(output), output)
		}

		shell.call("tui_exec", object{"input": "sleep 999", "timeoutMs": 1500}).
			has("@this", `{"output":"","finished":false,"timedOut":true}`)
		shell.call("tui_action", object{"specialKey": "ctrl+c"})
		shell.call("tui_exec", object{"input": "exit 4", "timeoutMs": patientMs}).has("[exit.exitCode,prompt]", "[4]")
	})
}

func TestScreenshots(t *testing.T) {
	overEachTransport(t, func(c client) {
		term := c.launch(object{"command": "echo", "args": []string{"hi"}, "cols": 28, "rows": 2})
		path := filepath.Join(c.TempDir(), "new", "picture")
		expectSaved := func(want []byte) {
			c.Helper()
			if saved, err := os.ReadFile(path); err != nil || !bytes.Equal(saved, want) {
				c.Errorf("the file has %.100q (%v), want %.100q", saved, err, want)
			}
		}

		text := "┌─ TUI Screenshot (28x2) ───┐\n 1 | hi\n 2 | \n└" + strings.Repeat("─", 30) + "┘"
		term.call("tui_screenshot", object{"savePath": path}).
			has("[format,screenshot,savePath]", fmt.Sprintf(`["text",%q,%q]`, text, path)).
			has("metadata|@keys", `["cursor","dimensions","bufferType","timestamp"]`)
		expectSaved([]byte(text))

		svg := term.call("tui_screenshot", object{"format": "svg", "theme": "light", "savePath": path}).Get("svg").Str
		if !strings.Contains(svg, `fill="#ffffff"`) || !strings.Contains(svg, "<circle") {
			c.Errorf("this is not a light window with a title bar: %s", svg)
		}
		expectSaved([]byte(svg))

		reply := term.callRaw("tui_screenshot", object{"format": "png", "savePath": path})
		image := reply.Content[1].(*sdk.ImageContent)
		if _, err := png.Decode(bytes.NewReader(image.Data)); err != nil || image.MIMEType != "image/png" {
			c.Errorf("the image is %s: %v", image.MIMEType, err)
		}
		expectSaved(image.Data)
	})
}

func TestBadArgumentsAreRefusedBeforeAnythingIsSent(t *testing.T) {
	term := inMemory(t, mcp.Config{}).launch(echoing(""))
	onSession := " session " + term.sessionID + ": "
	term.fails("tui_send_keys", nil, "Either keys or specialKey must be provided.")
	term.fails("tui_send_keys", object{"keys": "a", "specialKey": "up"}, "Provide either keys or specialKey, not both.")
	term.fails("tui_send_keys", object{"specialKey": "Escpae"}, "Failed to send keys to"+onSession+"unknown key")
	term.fails("tui_action", nil, "At least one of keys, specialKey, or pattern must be provided.")
	term.fails("tui_action", object{"paste": "a", "resize": object{}}, "Provide either paste or resize, not both.")
	term.fails("tui_action", object{"keys": "a", "confirmKey": "space"}, "confirmKey goes only with choose, check")
	term.fails("tui_action", object{"keys": "a", "pattern": "(", "isRegex": true}, `Invalid regex pattern "(": `)
	term.fails("tui_action", object{"keys": "a", "until": "never"}, "Action failed on"+onSession, "value of until")
	term.fails("tui_action", object{"keys": "a", "until": "exit", "pattern": "b"}, "until: exit takes no pattern.")
	term.fails("tui_action", object{"keys": "a", "timeoutMs": -1}, "Invalid arguments: timeoutMs must be")
	term.fails("tui_action", object{"key": "a"}, `Invalid arguments: unknown field "key"; did you mean "keys"?`)
	term.fails("tui_action", object{"keys": "a", "changesOnly": true, "numbered": true}, "changesOnly cannot go with")
	term.fails("tui_wait_for", nil, "pattern must be provided")
	term.fails("tui_exec", nil, "Failed to run the command in"+onSession, `"input"`)
	term.fails("tui_screenshot", object{"format": "gif"}, `unknown format "gif"`)
	term.fails("tui_screenshot", object{"theme": "blue"}, `unknown theme "blue"`)
	term.fails("tui_screenshot", object{"savePath": t.TempDir()}, "cannot write the screenshot")
	term.fails("tui_close", object{"signal": "SIGWHAT"}, "Failed to close"+onSession)
	term.fails("tui_read_screen", object{"sessionId": nil}, "sessionId must be provided.")
	term.fails("tui_read_screen", object{"sessionId": "other"}, "Session not found: other")
	term.fails("agent_ask", object{"prompt": "a"}, "Session "+term.sessionID+" holds no conversation.")
	term.call("tui_send_keys", object{"keys": "|"}).has("screen.lines.0", `"ready |"`)
}

// shellREPL returns the arguments of agent_start for a shell, which stands in for an agent.
func shellREPL() object {
	return object{"command": "env", "args": []string{"PS1=$ ", "sh"}, "promptPattern": `^\$ $`}
}

func TestAConversationWithAREPL(t *testing.T) {
	overEachTransport(t, func(c client) {
		repl := c.on(c.call("agent_start", shellREPL()).has("status", `"ready"`))
		repl.call("agent_ask", object{"prompt": "echo $((6 * 7))"}).has("@this", `{"status":"done","reply":"42"}`)
		repl.fails("agent_answer", object{"approve": true}, "", "no dialog")

		repl.call("agent_ask", object{"prompt": "printf 'Name? '; read name; echo Hi $name"}).
			has("[status,dialog.text]", `["needs_answer","Name? "]`)
		repl.call("agent_answer", object{"option": "Ada"}).has("[status,reply]", `["done","Name?\nHi Ada"]`)

		repl.call("agent_ask", object{"prompt": "sleep 999", "timeoutMs": 1}).has("@this", `{"status":"running"}`)
		repl.call("agent_ask", object{"timeoutMs": 1}).has("status", `"running"`)
		repl.call("agent_ask", object{"interrupt": true, "prompt": "echo next"}).has("reply", `"next"`)
		repl.call("tui_close", object{"signal": "SIGHUP"}).has("signal", `"SIGHUP"`)
	})
}

func TestAQuestionTakesSeveralOptionsAndAText(t *testing.T) {
	c := inMemory(t, mcp.Config{})
	asker := c.on(c.call("agent_start", object{"agent": "asker", "cwd": "../../../tests/questions"}))
	asker.call("agent_ask", object{"prompt": "go"}).has("[dialog.multiple,dialog.takes_text]", "[true,true]")
	asker.call("agent_answer", object{"options": []string{"Kale", "Egg"}, "text": "Corn"}).
		has("reply", `"Chosen: Egg Kale; text: Corn"`)
}

func TestAnAgentThatCannotStartIsExplained(t *testing.T) {
	c := inMemory(t, mcp.Config{})
	c.fails("agent_start", object{"command": "sh"}, "Give agent (such as claude) or, for a REPL, both")
	c.fails("agent_start", object{"command": "./no-such-program", "promptPattern": ">"}, "Launch failed: ")

	args := shellREPL()
	args["scriptFile"] = filepath.Join(t.TempDir(), "missing.json")
	c.fails("agent_start", args, "cannot read the script")
	c.call("tui_list_sessions", nil).has("sessions", "[]")
}
