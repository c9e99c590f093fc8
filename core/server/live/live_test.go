package live

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server/mcp"
)

// running is a view without a daemon.
type running struct{ address, secret, stateDir string }

func startView(t *testing.T) running {
	// t.TempDir may be too long for a socket's path.
	stateDir, err := os.MkdirTemp("", "live")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(stateDir) })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	view := New(Config{
		StateDir:   stateDir,
		DialDaemon: func() (Connection, error) { return nil, fault.New(fault.DaemonNotRunning, "none") },
		DialSocket: func(path string) (Connection, error) {
			return sdk.Connect(sdk.WithSocket(path), sdk.WithToken(""))
		},
	})
	go func() { _ = view.Serve(t.Context(), listener) }()
	printed, err := url.Parse(view.URL(listener, 0))
	if err != nil {
		t.Fatal(err)
	}
	return running{address: printed.Host, secret: strings.TrimPrefix(printed.Fragment, "secret="), stateDir: stateDir}
}

// call makes one call as a page with these headers would.
func (r running) call(ctx context.Context, host, origin, secret, method string) (gjson.Result, error) {
	options := &websocket.DialOptions{Host: host, HTTPHeader: http.Header{}, Subprotocols: strings.Fields(secret)}
	if origin != "" {
		options.HTTPHeader.Set("Origin", origin)
	}
	socket, _, err := websocket.Dial(ctx, "ws://"+r.address+"/socket", options)
	if err != nil {
		return gjson.Result{}, err
	}
	defer socket.CloseNow()
	// If the server has closed the socket, the read says why.
	_ = wsjson.Write(ctx, socket, object{"jsonrpc": "2.0", "id": 1, "method": method, "params": object{}})
	var reply json.RawMessage
	err = wsjson.Read(ctx, socket, &reply)
	return gjson.ParseBytes(reply), err
}

func (r running) mustCall(t *testing.T, method string) gjson.Result {
	reply, err := r.call(t.Context(), r.address, "http://"+r.address, r.secret, method)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestOnlyItsOwnPageWithThisRunsSecretIsServed(t *testing.T) {
	view := startView(t)
	own := "http://" + view.address
	for name, c := range map[string]struct{ host, origin, secret, refusal string }{
		"its own page":         {view.address, own, view.secret, ""},
		"a forwarded port":     {"localhost:9000", "http://localhost:9000", view.secret, ""},
		"no secret":            {view.address, own, "", "StatusPolicyViolation"},
		"another run's secret": {view.address, own, startView(t).secret, "StatusPolicyViolation"},
		"no origin":            {view.address, "", view.secret, "403"},
		"another site":         {view.address, "http://site.example", view.secret, "403"},
		"another local page":   {view.address, "http://127.0.0.1:1", view.secret, "403"},
		"a rebound name":       {"site.example", "http://site.example", view.secret, "403"},
	} {
		reply, err := view.call(t.Context(), c.host, c.origin, c.secret, "hosts")
		if c.refusal == "" && reply.Get("result.0.id").Str != daemonID {
			t.Errorf("%s got %s, %v", name, reply, err)
		}
		if c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s got %s, %v; want %s", name, reply, err, c.refusal)
		}
	}
	if code := view.mustCall(t, "shutdown").Get("error.data.code").Str; code != string(fault.Validation) {
		t.Errorf("a method that the page does not need got %q", code)
	}
}

func TestThePageHasAStrictPolicy(t *testing.T) {
	response, err := http.Get("http://" + startView(t).address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	policy := response.Header.Get("Content-Security-Policy")
	for _, directive := range []string{"default-src 'none'", "frame-ancestors 'none'", "require-trusted-types-for"} {
		if !strings.Contains(policy, directive) || strings.Contains(policy, "unsafe") {
			t.Errorf("the policy is %q; want %s, and nothing unsafe", policy, directive)
		}
	}
}

func TestAShareNeedsItsTokenAndLeavesNoFile(t *testing.T) {
	view := startView(t)
	for token, problem := range map[string]string{"": "", "set": "the server needs a token"} {
		stop, err := Share(Sharing{Table: mcp.InProcess(os.Environ), StateDir: view.stateDir, Name: "n", Token: token})
		if err != nil {
			t.Fatal(err)
		}
		listed := view.mustCall(t, "hosts").Get("result.1")
		if listed.Get("name").Str != "n" || listed.Get("problem").Str != problem {
			t.Errorf("with the token %q, the host is %s", token, listed)
		}
		stop()
		if left, _ := os.ReadDir(filepath.Join(view.stateDir, sharesFolder)); len(left) > 0 {
			t.Errorf("it has left %v", left)
		}
	}
}
