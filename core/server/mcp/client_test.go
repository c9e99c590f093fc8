package mcp_test

import (
	"context"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/server/mcp"
)

const (
	token = "secret"
	// patientMs is a timeout that only a broken test reaches, however loaded the machine is.
	patientMs = 30_000
)

type object = map[string]any

// newServer fills in what the configuration leaves out. The server's programs end with the test.
func newServer(t *testing.T, config mcp.Config) *mcp.Server {
	if config.Table == nil {
		config.Table = mcp.InProcess(os.Environ)
	}
	if config.MaxSessions == 0 {
		config.MaxSessions = mcp.DefaultMaxSessions
	}
	config.Command = []string{"echo", "default"}
	server := mcp.New(config)
	t.Cleanup(server.Close)
	return server
}

// inBackground runs a server until the test ends.
func inBackground(t *testing.T, serve func(context.Context) error) {
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := serve(t.Context()); err != nil && t.Context().Err() == nil {
			t.Errorf("the server has failed: %v", err)
		}
	}()
	t.Cleanup(func() { <-stopped })
}

// servePipes gives the server in-memory pipes in place of stdio, and returns the client's ends.
func servePipes(t *testing.T, server *mcp.Server) *sdk.IOTransport {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	inBackground(t, func(ctx context.Context) error {
		defer serverOut.Close()
		return server.ServeStdio(ctx, serverIn, serverOut)
	})
	t.Cleanup(func() { clientOut.Close() })
	return &sdk.IOTransport{Reader: clientIn, Writer: clientOut}
}

// serveHTTP serves on a free port of the loopback address, and returns the URL.
func serveHTTP(t *testing.T, server *mcp.Server) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	inBackground(t, func(ctx context.Context) error { return server.ServeListener(ctx, listener, token) })
	return "http://" + listener.Addr().String() + mcp.Path
}

// withToken is an http.RoundTripper that adds the token to each request.
type withToken struct{}

func (withToken) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token)
	return http.DefaultTransport.RoundTrip(request)
}

func httpTransport(url string) sdk.Transport {
	return &sdk.StreamableClientTransport{
		Endpoint:   url,
		HTTPClient: &http.Client{Transport: withToken{}},
		MaxRetries: -1, // It never reconnects.
	}
}

// client is the official SDK's client. It adds its sessionID, if it has one, to the arguments of every call.
type client struct {
	*testing.T
	session   *sdk.ClientSession
	sessionID string
}

func connect(t *testing.T, transport sdk.Transport) client {
	t.Helper()
	identity := &sdk.Implementation{Name: "test", Version: "1"}
	session, err := sdk.NewClient(identity, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return client{T: t, session: session}
}

// inMemory makes the test parallel, and returns the client of a new server.
func inMemory(t *testing.T, config mcp.Config) client {
	t.Parallel()
	return connect(t, servePipes(t, newServer(t, config)))
}

// overEachTransport runs a test in memory and over HTTP, each time with a new server.
func overEachTransport(t *testing.T, test func(client)) {
	t.Parallel()
	t.Run("in memory", func(t *testing.T) { test(inMemory(t, mcp.Config{})) })
	t.Run("over HTTP", func(t *testing.T) {
		t.Parallel()
		test(connect(t, httpTransport(serveHTTP(t, newServer(t, mcp.Config{})))))
	})
}

func (c client) callRaw(tool string, args object) *sdk.CallToolResult {
	c.Helper()
	all := object{}
	if c.sessionID != "" {
		all["sessionId"] = c.sessionID
	}
	maps.Copy(all, args)
	result, err := c.session.CallTool(c.Context(), &sdk.CallToolParams{Name: tool, Arguments: all})
	if err != nil {
		c.Fatalf("%s: %v", tool, err)
	}
	return result
}

func textOf(result *sdk.CallToolResult) string { return result.Content[0].(*sdk.TextContent).Text }

// call returns the result of a call that must succeed.
func (c client) call(tool string, args object) result {
	c.Helper()
	reply := c.callRaw(tool, args)
	if reply.IsError {
		c.Fatalf("%s %v: %s", tool, args, textOf(reply))
	}
	return result{t: c.T, Result: gjson.Parse(textOf(reply))}
}

// fails makes a call that must fail, with a text that starts with the first part and has the others.
func (c client) fails(tool string, args object, start string, parts ...string) {
	c.Helper()
	reply := c.callRaw(tool, args)
	text := textOf(reply)
	if !reply.IsError || !strings.HasPrefix(text, start) {
		c.Errorf("%s %v: want an error that starts with %q, got %q", tool, args, start, text)
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.Errorf("%s %v: %q is not in %q", tool, args, part, text)
		}
	}
}

// on returns a client for the session that a result names.
func (c client) on(opened result) client {
	c.sessionID = opened.Get("sessionId").Str
	return c
}

func (c client) launch(args object) client {
	c.Helper()
	return c.on(c.call("tui_launch", args))
}

// script returns the arguments that launch a shell script in a small terminal.
func script(text string) object {
	return object{"command": "sh", "args": []string{"-c", text}, "cols": 60, "rows": 4}
}

// echoing returns the arguments that launch a program which writes setup, and then shows each byte that it gets.
func echoing(setup string) object {
	return script("stty raw -echo; printf '" + setup + "ready '; exec cat -v")
}

// result is the JSON of a tool's result.
type result struct {
	t *testing.T
	gjson.Result
}

// has compares the compact JSON at a gjson path.
func (r result) has(path, want string) result {
	r.t.Helper()
	if got := r.Get(path + "|@ugly").Raw; got != want {
		r.t.Errorf("%s is %s, want %s, in %.1000s", path, got, want, r.Get("@ugly").Raw)
	}
	return r
}
