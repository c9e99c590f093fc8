package server_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tuiharness/tuiharness/core/server"
)

// awnShell connects as a client of awn's, and creates a shell whose id is 00000001.
func awnShell(t *testing.T) peer {
	p := connect(t, serve(t, server.Config{}), "/")
	p.expect("create", `{"command":"sh","args":null,"rows":6,"cols":0,"env":{"PS1":"$ "},"dir":"/usr"}`,
		"result", `{"id":"00000001"}`)
	return p
}

func TestAwnsMethodsDriveAShell(t *testing.T) {
	p := awnShell(t)
	p.expect("ping", `{}`, "result", `{"status":"ok"}`)
	p.expect("list", `{}`, "result.sessions", `["00000001"]`)
	p.expect("exec", `{"id":"0000","input":"pwd","timeout_ms":30000}`,
		"result.screen|[lines.1,cursor,cols]", `["/usr",{"Row":2,"Col":2},80]`)
	p.expect("input", `{"id":"0","data":"x","repeat":3}`, "result", "null")
	p.expect("wait", `{"id":"0","text":"xxx","gone":"xxx","stable":false,"timeout_ms":0}`, "result", "null")
	p.expect("screenshot", `{"id":"0","format":"diff"}`, "result|[changes.0.row,state]", `[0,"active"]`)
	p.expect("pipeline", `{"id":"0","steps":[{"type":"press","keys":"Ctrl+U"},{"type":"screenshot"}]}`,
		"result.results.1.screen.cursor.Col", "2")
	p.expect("pipeline", `{"id":"0","steps":[{"type":"sleep","ms":0},{"type":"type"}]}`,
		"result.results", `[{"step":0},{"step":1}]`)
	p.expect("close", `{"id":"0"}`, "result", "null")
	p.expect("close", `{"id":"0"}`, "error.data|[code,context.session_id]", `["SESSION_NOT_FOUND","0"]`)
}

func TestAwnsRecordMayBeRepeated(t *testing.T) {
	p := awnShell(t)
	dir := t.TempDir()
	for _, name := range []string{"first.cast", "first.cast", "second.cast"} {
		p.expect("record", fmt.Sprintf(`{"id":"0","path":%q}`, filepath.Join(dir, name)), "result", "null")
	}
	p.expect("close", `{"id":"0"}`, "result", "null")
}

func TestAwnsElements(t *testing.T) {
	p := awnShell(t)
	p.expect("detect", `{"id":"0","format":"structured"}`, "result.tree|#", "0")
	const drawMenu = `clear; printf '\\033[36m❯ One\\033[m\\n  Two\\n  Three\\n'; cat`
	p.expect("exec", `{"id":"0","input":"`+drawMenu+`","wait_text":"Three","timeout_ms":30000}`,
		"result.screen.lines.0", `"❯ One"`)
	p.expect("screenshot", `{"id":"0","format":"structured"}`,
		"result.elements.1|[Type,Label,Bounds.Row,Focused]", `["menu_item","One",0,true]`)
	p.expect("detect", `{"id":"0","format":"structured"}`,
		"result|[elements.0.children,tree.0.children.1.label,viewport.Height]", `[[2,3,4],"Two",6]`)
	p.expect("detect", `{"id":"0"}`, "result|@keys", `["elements","viewport"]`)
}

func TestAwnsErrors(t *testing.T) {
	p := awnShell(t)
	p.expect("wait", `{"id":"0","text":"never","timeout_ms":1}`,
		"error|[code,data.code,data.retryable]", `[-32000,"TIMEOUT",true]`)
	p.expect("mouse_click", `{"id":"0","row":0,"col":0}`, "error.data.code", `"INVALID_INPUT"`)
	p.expect("mouse_click", `{"id":"0","row":"0","col":0}`, "error.message", `"row must be a number"`)
	p.expect("input", `{"id":"0","data":5}`, "error.data.code", `"VALIDATION_ERROR"`)
	p.expect("input", `{"id":"0","data":"ab","repeat":9000000}`, "error.data.code", `"LIMIT_EXCEEDED"`)
	p.expect("create", `{"command":"sh","dir":"/no/such"}`,
		"error.data|[code,context.dir]", `["INVALID_INPUT","/no/such"]`)
	p.expect("spawn", `{}`, "error.code", "-32601")
}

func TestAwnsSubscriptions(t *testing.T) {
	p := awnShell(t)
	p.expect("subscribe", `{"id":"0"}`, "result", `{"sub_id":"1","subscribed":true}`)
	p.send(2, "resize", `{"id":"0","rows":7,"cols":40}`)
	p.until("params.cols", "40")
	p.expect("unsubscribe", `{"id":"0","sub_id":"1"}`, "result.unsubscribed", "true")
}

func TestAwnsIDIsAUniquePrefixOrAName(t *testing.T) {
	daemon := serve(t, server.Config{})
	table := connect(t, daemon, "/v1")
	table.expect("spawn", `{"command":"cat","rows":1}`, "result.session", "1")
	table.expect("spawn", `{"command":"cat","rows":2,"name":"2nd"}`, "result.session", "2")

	p := connect(t, daemon, "/")
	p.expect("screenshot", `{"id":"00000001"}`, "result.rows", "1")
	p.expect("screenshot", `{"id":"2nd"}`, "result.rows", "2")
	p.expect("screenshot", `{"id":"0000000"}`, "error.message", `"the id \"0000000\" fits 2 sessions"`)
	for _, id := range []string{"", "1", "+1", "2n"} {
		p.expect("screenshot", `{"id":"`+id+`"}`, "error.data.code", `"SESSION_NOT_FOUND"`)
	}
}
