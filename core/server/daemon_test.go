package server_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
)

const token = "secret"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withScratchDir completes a configuration with a new directory, a free port of the loopback address and the token.
func withScratchDir(t *testing.T, config server.Config) server.Config {
	dir := must(os.MkdirTemp("", "daemon")) // The path of t.TempDir is too long for a socket.
	t.Cleanup(func() { os.RemoveAll(dir) })
	config.StateDir = dir
	config.Socket = filepath.Join(dir, "socket")
	config.Addr = ":0"
	config.Token = token
	config.Log = log.New(io.Discard, "", 0)
	return config
}

// serve runs a daemon until the test ends, and makes the test parallel.
func serve(t *testing.T, config server.Config) *server.Daemon {
	t.Parallel()
	daemon := must(server.Listen(withScratchDir(t, config)))
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		daemon.Serve(t.Context())
	}()
	t.Cleanup(func() { <-stopped })
	return daemon
}

// peer speaks JSON-RPC by hand, as a client in another language would.
type peer struct {
	*testing.T
	socket *websocket.Conn
}

func dial(daemon *server.Daemon, path string, header http.Header) (*websocket.Conn, *http.Response, error) {
	options := &websocket.DialOptions{HTTPHeader: header}
	return websocket.Dial(context.Background(), "ws://"+daemon.TCPAddr()+path, options)
}

func connect(t *testing.T, daemon *server.Daemon, path string) peer {
	t.Helper()
	socket, _, err := dial(daemon, path, http.Header{"Authorization": {"Bearer " + token}})
	if err != nil {
		t.Fatal(err)
	}
	return peer{T: t, socket: socket}
}

func (p peer) send(id int, method, params string) {
	p.Helper()
	p.write(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params))
}

func (p peer) write(message string) {
	p.Helper()
	if err := p.socket.Write(p.Context(), websocket.MessageText, []byte(message)); err != nil {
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

// expect makes a call, and compares the JSON at a gjson path of its reply.
func (p peer) expect(method, params, path, want string) {
	p.Helper()
	p.send(1, method, params)
	if reply := p.until("id", "1"); reply.Get(path).Raw != want {
		p.Errorf("%s: %s is not %s in %.500s", method, path, want, reply.Raw)
	}
}

func (p peer) hangUp() {
	p.Helper()
	if err := p.socket.CloseNow(); err != nil {
		p.Fatal(err)
	}
}

func TestABadConfigurationIsRefusedAndLeavesNoLock(t *testing.T) {
	running := serve(t, server.Config{})
	for name, test := range map[string]struct {
		change func(*server.Config)
		want   fault.Code
	}{
		"TCP without a token": {
			change: func(c *server.Config) { c.Token = "" },
			want:   fault.AuthRequired,
		},
		"a certificate without a key": {
			change: func(c *server.Config) { c.CertFile = "cert" },
			want:   fault.Validation,
		},
		"an origin with a path": {
			change: func(c *server.Config) { c.Origins = []string{"https://app.example.com/"} },
			want:   fault.Validation,
		},
		"a socket's path that is too long": {
			change: func(c *server.Config) { c.Socket += fmt.Sprintf("%0100d", 0) },
			want:   fault.Validation,
		},
		"an address without a port": {
			change: func(c *server.Config) { c.Addr = "127.0.0.1" },
			want:   fault.ConnectionFailed,
		},
		"another daemon's socket": {
			change: func(c *server.Config) { c.Socket = running.Socket },
			want:   fault.DaemonAlreadyRunning,
		},
	} {
		config := withScratchDir(t, server.Config{})
		test.change(&config)
		if _, err := server.Listen(config); err == nil || fault.From(err).Code != test.want {
			t.Errorf("%s: got %v, want %s", name, err, test.want)
		}
		if server.InUse(config.StateDir) {
			t.Errorf("%s: the state directory is still locked", name)
		}
	}
	if !server.InUse(running.StateDir) {
		t.Error("the running daemon's state directory is not locked")
	}
}
