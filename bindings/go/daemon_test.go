package tuiharness_test

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/server"
)

const token = "secret"

// patient is a timeout that only a broken test reaches, however loaded the machine is.
var patient = sdk.WithTimeout(30_000)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startDaemon runs a real daemon, on a socket and on loopback, until the test ends.
func startDaemon(t *testing.T, config server.Config) *server.Daemon {
	dir := must(os.MkdirTemp("", "sdk")) // The test's own directory can be too long for a socket.
	config.StateDir = dir
	config.Socket = filepath.Join(dir, "socket")
	config.Addr = "127.0.0.1:0"
	config.Token = token
	config.Log = log.New(io.Discard, "", 0)
	daemon := must(server.Listen(config))
	stopped := make(chan struct{})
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

// fixture is a parallel test with a daemon of its own and a client of it.
type fixture struct {
	*testing.T
	client *sdk.Client
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	daemon := startDaemon(t, server.Config{})
	client := must(sdk.Connect(sdk.WithSocket(daemon.Socket), sdk.WithToken(token)))
	t.Cleanup(client.Disconnect)
	return fixture{T: t, client: client}
}

// script runs a shell script, and returns its session's id once the screen shows a text.
func (f fixture) script(source, shown string) string {
	id := must(f.client.Create(f.Context(), "sh", "-c", source)).ID
	f.waitFor(id, shown)
	return id
}

// shell starts an interactive shell of five rows, and returns its name.
func (f fixture) shell() string {
	opts := sdk.CreateOpts{Command: "sh", Name: "shell", Rows: 5, Env: map[string]string{"PS1": "$ ", "ENV": ""}}
	must(f.client.CreateWithOpts(f.Context(), opts))
	f.waitFor(opts.Name, "$")
	return opts.Name
}

// echoing starts a program that prints setup, as printf reads it, and then shows each byte that it gets.
func (f fixture) echoing(setup string) string {
	return f.script(`stty raw -echo; printf '`+setup+`ready:'; exec cat -v`, "ready:")
}

// received checks all the input that an echoing program has got.
func (f fixture) received(id, want string) {
	f.Helper()
	f.ok(f.client.Type(f.Context(), id, "|"))
	f.shows(f.waitFor(id, "|"), "ready:"+want+"|")
}

func (f fixture) waitFor(id, text string) sdk.Screen {
	return must(f.client.Wait(f.Context(), id, sdk.WaitText(text), patient))
}

// shows compares a screen's lines, apart from the empty ones at its end.
func (f fixture) shows(screen sdk.Screen, want ...string) {
	f.Helper()
	text := strings.TrimRight(strings.Join(screen.Lines, "\n"), "\n")
	if got := strings.Split(text, "\n"); !slices.Equal(got, want) {
		f.Errorf("the screen shows %q, want %q", got, want)
	}
}

func (f fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func wantCode(t testing.TB, err error, code string) {
	t.Helper()
	if sdk.ErrorCode(err) != code {
		t.Errorf("got %s (%v), want %s", sdk.ErrorCode(err), err, code)
	}
}
