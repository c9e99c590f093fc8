package tuiharness

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/creachadair/jrpc2"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

const (
	connectLimit  = 10 * time.Second
	maxReplyBytes = 1 << 30
)

// target is the daemon to connect to. Its socket is used only if it has no address.
type target struct {
	addr   string
	socket string
	token  string
	tls    *tls.Config
}

// ConnectOption says which daemon to reach. The defaults come from the environment: see Setting.
type ConnectOption func(*target)

// WithAddr connects over TCP, to host:port, ws://host:port or wss://host:port.
func WithAddr(addr string) ConnectOption { return func(t *target) { t.addr = addr } }

// WithSocket connects over the local socket at path.
func WithSocket(path string) ConnectOption {
	return func(t *target) {
		t.socket = path
		t.addr = ""
	}
}

// WithToken gives the daemon's token.
func WithToken(token string) ConnectOption { return func(t *target) { t.token = token } }

// WithTLS configures a wss:// connection, for a certificate that the system does not trust.
func WithTLS(config *tls.Config) ConnectOption { return func(t *target) { t.tls = config } }

// Connect reaches a running daemon.
func Connect(options ...ConnectOption) (*Client, error) {
	daemon := target{addr: Setting("ADDR"), socket: SocketPath(), token: Setting("TOKEN")}
	for _, option := range options {
		option(&daemon)
	}
	socket, err := daemon.dial()
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(maxReplyBytes)
	rpc := jrpc2.NewClient(channel{socket: socket}, &jrpc2.ClientOptions{OnCancel: cancelInDaemon})
	return &Client{rpc: rpc}, nil
}

func cancelInDaemon(rpc *jrpc2.Client, call *jrpc2.Response) {
	params := Params{"id": json.RawMessage(call.ID())}
	_ = rpc.Notify(context.Background(), "cancel", params) // If the connection is lost, the call has ended anyway.
}

// Disconnect ends the connection and its calls. The sessions go on.
func (c *Client) Disconnect() {
	_ = c.rpc.Close() // The error says only how the socket ended.
}

// IsClosed reports whether the connection has ended, on either side.
func (c *Client) IsClosed() bool { return c.rpc.IsStopped() }

func (t target) dial() (*websocket.Conn, error) {
	transport := &http.Transport{TLSClientConfig: t.tls}
	defer transport.CloseIdleConnections()
	if t.addr == "" {
		if err := local.CheckPath(t.socket); err != nil {
			return nil, err
		}
		transport.DialContext = local.Dialer(t.socket)
	}
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}, HTTPHeader: http.Header{}}
	if t.token != "" {
		options.HTTPHeader.Set("Authorization", "Bearer "+t.token)
	}
	ctx, cancel := context.WithTimeout(context.Background(), connectLimit)
	defer cancel()
	socket, response, err := websocket.Dial(ctx, t.url(), options)
	if err != nil {
		return nil, t.dialError(response, err)
	}
	return socket, nil
}

func (t target) url() string {
	// Over a local socket, the host does not matter.
	base := strings.TrimSuffix(cmp.Or(t.addr, "localhost"), "/")
	if !strings.Contains(base, "://") {
		base = "ws://" + base
	}
	return base + "/v1"
}

// dialError prefers the daemon's own explanation, if it has answered with one.
func (t target) dialError(response *http.Response, err error) error {
	if response != nil {
		var refusal struct{ Error *Error }
		if err := json.NewDecoder(response.Body).Decode(&refusal); err == nil && refusal.Error != nil {
			return refusal.Error
		}
	}
	where := cmp.Or(t.addr, t.socket)
	if local.IsNotListening(err) {
		return fault.New(fault.DaemonNotRunning, "no daemon listens on %s", where).
			Suggest("Run tuiharness daemon start.")
	}
	return fault.New(fault.ConnectionFailed, "cannot reach the daemon on %s: %v", where, err)
}

// channel carries jrpc2's messages over a WebSocket.
type channel struct{ socket *websocket.Conn }

func (c channel) Send(message []byte) error {
	return c.socket.Write(context.Background(), websocket.MessageText, message)
}

func (c channel) Recv() ([]byte, error) {
	_, message, err := c.socket.Read(context.Background())
	return message, err
}

func (c channel) Close() error { return c.socket.CloseNow() }
