package server_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/server"
)

const token = "secret"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, config server.Config) *server.Daemon {
	t.Parallel()
	dir := must(os.MkdirTemp("", "daemon")) // a test's own is too long for a socket
	config.StateDir, config.Socket, config.Addr, config.Token, config.Log = dir, dir+"/socket", ":0", token, log.New(io.Discard, "", 0)
	daemon, stopped := must(server.Listen(config)), make(chan struct{})
	go func() {
		defer close(stopped)
		daemon.Serve(t.Context())
	}()
	t.Cleanup(func() {
		<-stopped
		os.RemoveAll(dir)
	})
	return daemon
}

// peer speaks JSON-RPC by hand, as a client in another language would.
type peer struct {
	*testing.T
	socket *websocket.Conn
}

func dial(daemon *server.Daemon, path string, header http.Header) (*websocket.Conn, *http.Response, error) {
	return websocket.Dial(context.Background(), "ws://"+daemon.TCPAddr()+path, &websocket.DialOptions{HTTPHeader: header})
}

func connect(t *testing.T, daemon *server.Daemon, path string) peer {
	socket, _, err := dial(daemon, path, http.Header{"Authorization": {"Bearer " + token}})
	if err != nil {
		t.Fatal(err)
	}
	return peer{t, socket}
}

func (p peer) send(id int, method, params string) {
	if err := p.socket.Write(p.Context(), websocket.MessageText, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params)); err != nil {
		p.Fatal(err)
	}
}

// until reads messages up to the first that has a value at a gjson path.
func (p peer) until(path, value string) gjson.Result {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.Context(), time.Minute)
	defer cancel()
	for {
		_, message, err := p.socket.Read(ctx)
		if err != nil {
			p.Fatal(err)
		}
		if parsed := gjson.ParseBytes(message); parsed.Get(path).String() == value {
			return parsed
		}
	}
}

func (p peer) expect(method, params, path, want string) {
	p.Helper()
	p.send(1, method, params)
	if reply := p.until("id", "1"); reply.Get(path).Raw != want {
		p.Errorf("%s: %s is not %s in %.500s", method, path, want, reply.Raw)
	}
}

func TestAwnsMethods(t *testing.T) {
	p := connect(t, serve(t, server.Config{}), "/")
	p.expect("ping", `{}`, "result", `{"status":"ok"}`)
	p.expect("create", `{"command":"sh","args":null,"rows":6,"cols":0,"env":{"PS1":"$ "},"dir":"/usr"}`, "result", `{"id":"00000001"}`)
	p.expect("list", `{}`, "result.sessions", `["00000001"]`)
	p.expect("exec", `{"id":"0000","input":"pwd","timeout_ms":30000}`, "result.screen|[lines.1,cursor,cols]", `["/usr",{"Row":2,"Col":2},80]`)
	p.expect("input", `{"id":"0","data":"x","repeat":3}`, "result", "null")
	p.expect("wait", `{"id":"0","text":"xxx","gone":"xxx","stable":false,"timeout_ms":0}`, "result", "null")
	p.expect("screenshot", `{"id":"0","format":"diff"}`, "result|[changes.0.row,state]", `[0,"active"]`)
	p.expect("pipeline", `{"id":"0","steps":[{"type":"press","keys":"Ctrl+U"},{"type":"screenshot"}]}`, "result.results.1.screen.cursor.Col", "2")
	p.expect("exec", `{"id":"0","input":"clear; printf '\\033[36m❯ One\\033[m\\n  Two\\n  Three\\n'; cat","wait_text":"Three","timeout_ms":30000}`, "result.screen.lines.0", `"❯ One"`)
	p.expect("screenshot", `{"id":"0","format":"structured"}`, "result.elements.1|[Type,Label,Bounds.Row,Focused]", `["menu_item","One",0,true]`)
	p.expect("detect", `{"id":"0","format":"structured"}`, "result|[elements.0.children,tree.0.children.1.label,viewport.Height]", `[[2,3,4],"Two",6]`)
	p.expect("wait", `{"id":"0","text":"never","timeout_ms":1}`, "error|[code,data.code,data.retryable]", `[-32000,"TIMEOUT",true]`)
	p.expect("mouse_click", `{"id":"0","row":0,"col":0}`, "error.data.code", `"INVALID_INPUT"`)
	p.expect("input", `{"id":"0","data":5}`, "error.data.code", `"VALIDATION_ERROR"`)
	p.expect("pipeline", `{"id":"0","steps":[{"type":"sleep","ms":0},{"type":"type"}]}`, "result.results", `[{"step":0},{"step":1}]`)
	p.expect("create", `{"command":"sh","dir":"/no/such"}`, "error.data|[code,context.dir]", `["INVALID_INPUT","/no/such"]`)
	p.expect("spawn", `{}`, "error.code", "-32601")

	p.expect("subscribe", `{"id":"0"}`, "result", `{"sub_id":"1","subscribed":true}`)
	p.send(2, "resize", `{"id":"0","rows":7,"cols":40}`)
	p.until("params.cols", "40")
	p.expect("unsubscribe", `{"id":"0","sub_id":"1"}`, "result.unsubscribed", "true")
	p.expect("close", `{"id":"0"}`, "result", "null")
	p.expect("close", `{"id":"0"}`, "error.data|[code,context.session_id]", `["SESSION_NOT_FOUND","0"]`)
}

func TestWhoMayConnect(t *testing.T) {
	daemon := serve(t, server.Config{MaxConnections: 1})
	if !strings.HasPrefix(daemon.TCPAddr(), "127.0.0.1:") {
		t.Errorf("it listens on %s", daemon.TCPAddr())
	}
	connect(t, daemon, "/v1").expect("ping", "{}", "result.status", `"ok"`)
	for status, headers := range map[int][]http.Header{
		http.StatusUnauthorized:       {{}, {"Authorization": {"Bearer secre"}}},
		http.StatusForbidden:          {{"Authorization": {"Bearer " + token}, "Origin": {"http://" + daemon.TCPAddr()}}},
		http.StatusServiceUnavailable: {{"Authorization": {"Bearer " + token}}},
	} {
		for _, header := range headers {
			if _, response, err := dial(daemon, "/v1", header); err == nil || response.StatusCode != status {
				t.Errorf("%v: got %v, want %d", header, err, status)
			}
		}
	}
	if _, err := sdk.Connect(sdk.WithSocket(daemon.Socket), sdk.WithToken("")); sdk.ErrorCode(err) != "AUTH_REQUIRED" {
		t.Errorf("on the socket: %v", err)
	}
}

func TestTLS(t *testing.T) {
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	pair, dir := donor.TLS.Certificates[0], t.TempDir()
	for name, block := range map[string]*pem.Block{
		"/cert": {Type: "CERTIFICATE", Bytes: pair.Certificate[0]}, "/key": {Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))},
	} {
		if err := os.WriteFile(dir+name, pem.EncodeToMemory(block), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	daemon, trusted := serve(t, server.Config{CertFile: dir + "/cert", KeyFile: dir + "/key"}), x509.NewCertPool()
	trusted.AddCert(donor.Certificate())
	if _, err := sdk.Connect(sdk.WithAddr(daemon.TCPAddr()), sdk.WithToken(token)); err == nil {
		t.Error("it also speaks without TLS")
	}
	client := must(sdk.Connect(sdk.WithAddr("wss://"+daemon.TCPAddr()), sdk.WithToken(token), sdk.WithTLS(&tls.Config{RootCAs: trusted})))
	if status := must(client.Ping(t.Context())); status.Pid != os.Getpid() {
		t.Errorf("got %+v", status)
	}
}

func TestCallsEndWhenCancelledOrTheirClientHasGone(t *testing.T) {
	daemon := serve(t, server.Config{})
	leaving, staying := connect(t, daemon, "/v1"), connect(t, daemon, "/v1")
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
	if err := leaving.socket.CloseNow(); err != nil {
		t.Fatal(err)
	}
	staying.expect("exec", `{"session":1,"input":"next","wait_text":"next","timeout_ms":30000}`, "result.output", `"next"`)

	_ = staying.socket.Write(t.Context(), websocket.MessageText, make([]byte, 17<<20)) // it may be cut off
	if _, _, err := staying.socket.Read(t.Context()); err == nil {
		t.Error("an oversized message was answered")
	}
}

func TestASubscriberThatDoesNotReadHoldsUpNobody(t *testing.T) {
	daemon := serve(t, server.Config{})
	deaf, other := connect(t, daemon, "/v1"), connect(t, daemon, "/v1")
	other.expect("spawn", `{"command":"sh","args":["-c","read x; seq -f %0400g 30000; echo END; cat"],"cols":500,"rows":50}`, "result.session", "1")
	for id := range 200 {
		deaf.send(id, "subscribe", `{"session":1}`)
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
		p.expect("subscribe", `{"session":1}`, "result.subscription", fmt.Sprint(id))
	}
	p.expect("unsubscribe", `{"subscription":1}`, "result", "{}")
	p.expect("unsubscribe", `{"subscription":1501}`, "error.data.code", `"VALIDATION_ERROR"`)
}

func TestAConnectionEndsOnlyWhatIsItsOwn(t *testing.T) {
	daemon := serve(t, server.Config{})
	leaving, staying := connect(t, daemon, "/v1"), connect(t, daemon, "/v1")
	leaving.expect("spawn", `{"command":"cat"}`, "result.session", "1")
	leaving.expect("open_group", `{}`, "result.group", "1")
	leaving.expect("spawn", `{"command":"cat","group":1}`, "result.session", "2")
	staying.expect("spawn", `{"command":"cat"}`, "result.session", "3")
	staying.expect("close_all", `{}`, "result.closed", "1")

	if err := leaving.socket.CloseNow(); err != nil {
		t.Fatal(err)
	}
	staying.send(2, "wait", `{"session":2,"text":"never","timeout_ms":30000}`)
	if reply := staying.until("id", "2"); reply.Get("error.data.category").Str != "session" {
		t.Errorf("got %s", reply.Raw)
	}
	staying.expect("read", `{"session":1}`, "result.exit", "null")
}

func TestTheSDKsOptions(t *testing.T) {
	ctx, patient := t.Context(), sdk.WithTimeout(30_000)
	client := must(sdk.Connect(sdk.WithSocket(serve(t, server.Config{}).Socket), sdk.WithToken(token)))
	defer client.Disconnect()
	id := must(client.Create(ctx, "sh", "-c", `printf '\033[?25l[x] Tea\n[ ] Milk\n'; exec cat`)).ID
	must(client.Wait(ctx, id, sdk.WaitRegex(`^\[ \] M\w+$`), patient))
	must(client.Wait(ctx, id, sdk.WaitStable(), patient))
	if full := must(client.Screenshot(ctx, id, sdk.WithFull())); full.Lines[0] != "[x] Tea" || len(full.Elements) == 0 {
		t.Errorf("full: %+v", full)
	}
	if structured := must(client.Screenshot(ctx, id, sdk.WithStructured())); structured.Lines != nil || len(structured.Elements) == 0 {
		t.Errorf("structured: %+v", structured)
	}
	must(client.Screenshot(ctx, id, sdk.WithDiff()))
	if err := client.Type(ctx, id, "new"); err != nil {
		t.Fatal(err)
	}
	if diff := must(client.Screenshot(ctx, id, sdk.WithDiff())); len(diff.Changes) != 1 || diff.Changes[0].Row != 2 {
		t.Errorf("diff: %+v", diff)
	}
}

func TestTheSDK(t *testing.T) {
	ctx, patient := t.Context(), sdk.WithTimeout(30_000)
	client := must(sdk.Connect(sdk.WithSocket(serve(t, server.Config{}).Socket), sdk.WithToken(token)))
	defer client.Disconnect()
	shell := must(client.CreateWithOpts(ctx, sdk.CreateOpts{Command: "sh", Name: "shell", Env: map[string]string{"PS1": "$ ", "WORD": "seen"}}))
	if executed := must(client.Exec(ctx, "shell", "echo $WORD", patient)); executed.Output != "seen" {
		t.Errorf("got %+v", executed)
	}
	if _, err := client.Create(ctx, "cat", "caf\xe9"); sdk.ErrorCode(err) != "VALIDATION_ERROR" {
		t.Errorf("got %v", err)
	}
	must(client.Exec(ctx, shell.ID, "clear; echo; echo", sdk.WaitGone("seen"), patient))
	results := must(client.Pipeline(ctx, shell.ID, []sdk.Step{{Type: "type", Text: "exit 4"}, {Type: "screenshot"}}, sdk.StopOnError()))
	if line := results[1].Screen.Lines[2]; line != "$ exit 4" {
		t.Errorf("got %q", line)
	}
	if _, err := client.Wait(ctx, shell.ID, sdk.WaitText("never"), sdk.WithTimeout(1)); sdk.ErrorCode(err) != "TIMEOUT" || !sdk.IsRetryable(err) {
		t.Errorf("got %v", err)
	}
	short, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	if _, err := client.Wait(short, shell.ID, sdk.WaitExit(), patient); sdk.ErrorCode(err) != "CANCELLED" || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if err := client.Press(ctx, shell.ID, "Enter"); err != nil {
		t.Fatal(err)
	}
	var last sdk.Update
	for update, err := range client.Watch(ctx, shell.ID) {
		last = must(update, err)
	}
	if exit := must(client.Close(ctx, shell.ID)); *exit.Code != 4 || *last.Screen.Exit.Code != 4 || len(must(client.List(ctx))) != 0 {
		t.Errorf("got %+v", exit)
	}
}
