package api_test

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
)

func TestBadInputNamesItsCauseAndSendsNothing(t *testing.T) {
	d := parallelDriver(t)
	term := d.echoing(`\033[?1000h`)
	const invalid = "VALIDATION_ERROR"
	const stepWithSession = `{"session": 1, "steps": [
		{"type": "type", "text": "a"}, {"type": "exec", "input": "a", "session": 2}]}`
	doublings := strings.Repeat("|[@this,@this]", 40)
	for _, test := range []struct{ method, params, code, mention string }{
		{"spwan", `{}`, invalid, `did you mean "spawn"`},
		{"", `{}`, invalid, "snapshot, spawn, "},
		{"spawn", `{"command": `, invalid, "not valid JSON"},
		{"spawn", `{} {}`, invalid, "not valid JSON"},
		{"spawn", `[]`, invalid, "must be an object"},
		{"spawn", "{\"command\": \"\xff\"}", invalid, "UTF-8"},
		{"spawn", strings.Repeat("[", 100_000), invalid, "not valid JSON"},
		{"spawn", `{"command": "` + strings.Repeat("x", api.MaxRequestBytes) + `"}`, "LIMIT_EXCEEDED", "larger than"},
		{"spawn", `{}`, invalid, `"command"`},
		{"spawn", `{"comand": "sh"}`, invalid, `did you mean "command"`},
		{"spawn", `{"command": "sh", "Cols": 5}`, invalid, `did you mean "cols"`},
		{"spawn", `{"command": "sh", "command": "cat"}`, invalid, "command is given twice"},
		{"spawn", `{"command": "sh", "cols": 0}`, invalid, "cols must be from 2 to 1000, not 0"},
		{"spawn", `{"command": "sh", "rows": 1001}`, invalid, "rows must be from 1 to 1000"},
		{"spawn", `{"command": "sh", "rows": 1.5}`, invalid, "rows must be a whole number, not 1.5"},
		{"spawn", `{"command": "sh", "scrollback": -1}`, invalid, "scrollback must be from 0"},
		{"spawn", `{"command": "sh", "args": ["a", 1]}`, invalid, "args[1] must be a string"},
		{"spawn", `{"command": "sh", "args": [null]}`, invalid, "args[0] must be a string"},
		{"spawn", `{"command": "sh", "args": ["a\u0000"]}`, invalid, "NUL"},
		{"spawn", `{"command": "sh", "env": {"A": 1}}`, invalid, "env.A must be a string"},
		{"spawn", `{"command": "sh", "env": {"A=B": "1"}}`, invalid, "not a valid name"},
		{"spawn", `{"command": "sh", "emulator": "vt100"}`, invalid, `did you mean "vt10x"`},
		{"read", `{}`, invalid, `"session"`},
		{"read", `{"session": 99}`, "SESSION_NOT_FOUND", "no session 99"},
		{"read", `{"session": -1}`, "SESSION_NOT_FOUND", "no session -1"},
		{"read", `{"session": 1, "select": "cusor.row"}`, invalid, `did you mean "cursor"`},
		{"read", `{"session": 1, "scrollback": "all"}`, invalid, "true or a number"},
		{"read", `{"session": 1, "select": "lines` + doublings + `"}`, "LIMIT_EXCEEDED", "could give more"},
		{"send", `{"session": 1, "text": "a\udcffb"}`, invalid, "half a surrogate pair"},
		{"send", `{"session": 1}`, invalid, "needs one of: text, keys"},
		{"send", `{"session": 1, "text": "a", "paste": "b"}`, invalid, "only one of text and paste"},
		{"send", `{"session": 1, "text": "a", "timeout": 5}`, invalid, `did you mean "timeout_ms"`},
		{"send", `{"session": 1, "text": "a", "settle_ms": -1}`, invalid, "from 0 to a week"},
		{"send", `{"session": 1, "keys": []}`, invalid, "empty"},
		{"send", `{"session": 1, "keys": "Enter"}`, invalid, "must be a list"},
		{"send", `{"session": 1, "keys": ["a", "Escpae"]}`, "INVALID_KEY", `did you mean "Escape"`},
		{"send", `{"session": 1, "keys": ["Crtl+c"]}`, "INVALID_KEY", `did you mean "Ctrl"`},
		{"send", `{"session": 1, "keys": ["good morning"]}`, "INVALID_KEY", "send them as text"},
		{"send", `{"session": 1, "keys": [""]}`, "INVALID_KEY", "unknown key"},
		{"send", `{"session": 1, "base64": "YQ=!"}`, invalid, "base64 is malformed"},
		{"send", `{"session": 1, "mouse": {"row": 0, "column": 0}}`, invalid, `did you mean "col"`},
		{"send", `{"session": 1, "mouse": {"row": 24, "col": 0}}`, invalid, "outside the 80x24 screen"},
		{"send", `{"session": 1, "mouse": {"action": "move", "row": 0, "col": 0}}`, "INVALID_INPUT", "does not report"},
		{"send", `{"session": 1, "focus": true}`, "INVALID_INPUT", "focus reports"},
		{"wait", `{"session": 1}`, invalid, "needs one of"},
		{"wait", `{"session": 1, "text": ""}`, invalid, "empty"},
		{"wait", `{"session": 1, "regex": "(a"}`, invalid, "missing closing )"},
		{"wait", `{"session": 1, "changed": "abc"}`, invalid, "hash"},
		{"wait", `{"session": 1, "stable": true, "ignore": [{"row": 0, "height": 0}]}`, invalid, "height"},
		{"wait", `{"session": 1, "text": "a", "ignore": ["b"]}`, invalid, "ignore goes only with"},
		{"wait", `{"session": 1, "stable": true, "ignore": [{"text": "a", "row": 0}]}`, invalid, `"row"`},
		{"pipeline", stepWithSession, invalid, "steps[1]: a step cannot name a session"},
		{"choose", `{"session": 1, "label": "a", "timeout_ms": 0}`, "TIMEOUT", "No menu was found"},
		{"choose", `{"session": 1, "label": " "}`, invalid, "label is empty"},
		{"fill", `{"session": 1, "text": "a"}`, invalid, "locator"},
		{"fill", `{"session": 1, "label": "ready", "text": "a\n"}`, invalid, "control character"},
		{"fill", `{"session": 1, "label": "Name", "text": "a", "timeout_ms": 0}`, "TIMEOUT", `a field "Name"`},
		{"check", `{"session": 1, "label": "a", "key": "Spcae"}`, "INVALID_KEY", "Spcae"},
		{"resize", `{"session": 1, "cols": 1}`, invalid, "cols must be"},
		{"close", `{"session": 1, "signal": "SIGKIL"}`, invalid, `did you mean "SIGKILL"`},
	} {
		t.Run(test.method+" "+test.mention, func(t *testing.T) {
			(&driver{T: t, client: d.client}).fails(test.method, test.params, test.code, test.mention)
		})
	}
	term.received("")
	d.equal(d.ok("list", "").Get("sessions.#"), "1")
}
