// Package tuiharness is a client of the tuiharness daemon. It needs no cgo.
//
// A session is named by the id that Create returned, or by its name. Errors are *Error.
package tuiharness

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"
	"github.com/creachadair/jrpc2"

	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	connectLimit  = 10 * time.Second
	maxReplyBytes = 1 << 30
)

// Error is a failure, with a code such as "TIMEOUT".
type Error = fault.Error

// ErrorCode returns the code of an *Error, or "".
func ErrorCode(err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return string(failure.Code)
	}
	return ""
}

// IsRetryable reports whether the same call may succeed later.
func IsRetryable(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Retryable
}

type target struct {
	addr, socket, token string
	tls                 *tls.Config
}

// ConnectOption says which daemon to reach. The defaults come from the environment: see Setting.
type ConnectOption func(*target)

// WithAddr connects over TCP, to host:port, ws://host:port or wss://host:port.
func WithAddr(addr string) ConnectOption { return func(t *target) { t.addr = addr } }

// WithSocket connects over a Unix socket.
func WithSocket(path string) ConnectOption { return func(t *target) { t.socket, t.addr = path, "" } }

// WithToken gives the daemon's token.
func WithToken(token string) ConnectOption { return func(t *target) { t.token = token } }

// WithTLS configures a wss:// connection, for a certificate that the system does not trust.
func WithTLS(config *tls.Config) ConnectOption { return func(t *target) { t.tls = config } }

// Client is one connection. It may be used from several goroutines.
type Client struct{ rpc *jrpc2.Client }

// Connect reaches a running daemon.
func Connect(options ...ConnectOption) (*Client, error) {
	to := target{addr: Setting("ADDR"), socket: SocketPath(), token: Setting("TOKEN")}
	for _, option := range options {
		option(&to)
	}
	socket, err := to.dial()
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(maxReplyBytes)
	c := &Client{}
	c.rpc = jrpc2.NewClient(channel{socket}, &jrpc2.ClientOptions{
		OnCancel: func(rpc *jrpc2.Client, response *jrpc2.Response) {
			_ = rpc.Notify(context.Background(), "cancel", map[string]json.RawMessage{"id": json.RawMessage(response.ID())}) // gone, it needs no cancel
		},
	})
	return c, nil
}

func (t target) dial() (*websocket.Conn, error) {
	transport, url, where := &http.Transport{TLSClientConfig: t.tls}, strings.TrimSuffix(t.addr, "/"), t.addr
	if t.addr == "" {
		url, where = "ws://localhost", t.socket
		transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", t.socket)
		}
	} else if !strings.Contains(url, "://") {
		url = "ws://" + url
	}
	header := http.Header{}
	if t.token != "" {
		header.Set("Authorization", "Bearer "+t.token)
	}
	ctx, cancel := context.WithTimeout(context.Background(), connectLimit)
	defer cancel()
	defer transport.CloseIdleConnections()
	socket, response, err := websocket.Dial(ctx, url+"/v1", &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}, HTTPHeader: header})
	var refusal struct{ Error *Error }
	switch {
	case err == nil:
		return socket, nil
	case response != nil && json.NewDecoder(response.Body).Decode(&refusal) == nil && refusal.Error != nil:
		return nil, refusal.Error
	case errors.Is(err, syscall.ENOENT) || errors.Is(err, syscall.ECONNREFUSED):
		return nil, fault.New(fault.DaemonNotRunning, "no daemon listens on %s", where).Suggest("Run tuiharness daemon start.")
	}
	return nil, fault.New(fault.ConnectionFailed, "cannot reach the daemon on %s: %v", where, err)
}

type channel struct{ socket *websocket.Conn }

func (c channel) Send(message []byte) error {
	return c.socket.Write(context.Background(), websocket.MessageText, message)
}

func (c channel) Recv() ([]byte, error) {
	_, message, err := c.socket.Read(context.Background())
	return message, err
}

func (c channel) Close() error { return c.socket.CloseNow() }

// Disconnect ends the connection and its calls. The sessions go on.
func (c *Client) Disconnect() { _ = c.rpc.Close() } // it reports only how the socket ended

// IsClosed reports whether the connection has ended, on either side.
func (c *Client) IsClosed() bool { return c.rpc.IsStopped() }

// Params are the parameters of a method, as in docs/guides/methods.md.
type Params = map[string]any

// Call runs any method, and decodes its result into result unless that is nil. Ending ctx cancels
// the call in the daemon too.
func (c *Client) Call(ctx context.Context, method string, params Params, result any) error {
	if params == nil {
		params = Params{}
	}
	for name, value := range params { // JSON would replace the bytes without a word
		texts, _ := value.([]string)
		if text, ok := value.(string); ok {
			texts = []string{text}
		}
		if !utf8.ValidString(strings.Join(texts, " ")) {
			return fault.New(fault.Validation, "%s is not valid UTF-8", name)
		}
	}
	response, err := c.rpc.Call(ctx, method, params)
	failure := new(Error)
	switch remote, isRemote := errors.AsType[*jrpc2.Error](err); {
	case err == nil && result == nil:
		return nil
	case err == nil:
		return response.UnmarshalResult(result)
	case ctx.Err() != nil:
		return errors.Join(fault.New(fault.Cancelled, "%s was cancelled", method), ctx.Err())
	case isRemote && json.Unmarshal(remote.Data, failure) == nil && failure.Code != "":
		return failure
	case isRemote && remote.Code == jrpc2.MethodNotFound:
		return fault.New(fault.Validation, "the daemon has no method %q", method)
	}
	return fault.New(fault.ConnectionFailed, "the connection to the daemon was lost: %v", err)
}
