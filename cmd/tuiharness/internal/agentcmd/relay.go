package agentcmd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
)

const (
	shortestBackoff = 250 * time.Millisecond
	longestBackoff  = 30 * time.Second
	// pingInterval is how often a connection is checked, and how long a dial or a check may take.
	pingInterval = 20 * time.Second
)

// Focus returns the command that chooses the session that gets relayed input.
func Focus(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:               "focus [SESSION]",
		Short:             "Send agentInput without an agentId to this session",
		ValidArgsFunction: c.CompleteSessions,
	}
	return c.OnSession(command, cli.NoArgs, func(id string, _ []string) error {
		return c.Done(c.Client.CallOn(c.Ctx, id, "focus", nil))
	})
}

// Relay returns the command that passes input from a WebSocket server on to sessions.
func Relay(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "relay URL",
		Short: "Dial out to a WebSocket, and type its agentInput messages into the daemon's agents",
		Long: `Dial out to a WebSocket, and type its agentInput messages into the daemon's agents, until stopped.
Whoever controls that server can type into them.`,
		Example: "  TUIHARNESS_RELAY_TOKEN=... tuiharness relay wss://relay.example.com/ws",
		Args:    cobra.ExactArgs(1),
	}
	token := command.Flags().String("token", "", "a bearer token for that server (default TUIHARNESS_RELAY_TOKEN)")
	command.RunE = func(_ *cobra.Command, args []string) error {
		address, err := url.Parse(args[0])
		if err != nil || !isWebSocketURL(address) {
			return fault.New(fault.Validation, "the URL must start with ws:// or wss://")
		}
		r := relay{
			address: address,
			token:   cmp.Or(*token, sdk.Setting("RELAY_TOKEN")),
			daemon:  cli.NewDaemonTable(c),
			log:     log.New(os.Stderr, "", 0),
		}
		if _, err := r.daemon.Connection(); err != nil {
			return err
		}
		ctx, stop := local.UntilTerminated(c.Ctx)
		defer stop()
		return r.run(ctx)
	}
	return command
}

func isWebSocketURL(address *url.URL) bool {
	return address.Host != "" && slices.Contains([]string{"ws", "wss"}, address.Scheme)
}

// relay passes a server's messages on to the daemon. It logs only the host of its address, since the rest may hold
// a pairing code.
type relay struct {
	address *url.URL
	token   string
	daemon  *cli.DaemonTable
	log     *log.Logger
}

// run connects again after each failure, until ctx ends or the server refuses the token.
func (r relay) run(ctx context.Context) error {
	backoff := shortestBackoff
	for {
		began := time.Now()
		err := r.receive(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if sdk.ErrorCode(err) == string(fault.AuthFailed) {
			return err
		}
		if time.Since(began) > longestBackoff {
			backoff = shortestBackoff
		}
		// The random part keeps many relays from coming back at the same moment.
		delay := backoff/2 + rand.N(backoff/2)
		r.logFailure(err, delay)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(delay):
		}
		backoff = min(2*backoff, longestBackoff)
	}
}

func (r relay) logFailure(err error, delay time.Duration) {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	reason := cli.Printable(err.Error())
	r.log.Printf("no connection to %s: %s; trying again in %v", r.address.Host, reason, delay.Round(time.Millisecond))
}

// receive serves one connection, and returns why it has ended.
func (r relay) receive(ctx context.Context) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	socket, err := r.dial(ctx)
	if err != nil {
		return err
	}
	defer socket.CloseNow()
	r.log.Printf("connected to %s", r.address.Host)
	go keepAlive(ctx, socket)
	return server.ReadMessages(ctx, socket, func(message []byte) {
		if result := r.deliver(ctx, message); !result.Written {
			r.log.Printf("not written: %s", result.Reason)
		}
	})
}

func (r relay) dial(ctx context.Context) (*websocket.Conn, error) {
	options := &websocket.DialOptions{HTTPHeader: http.Header{}, HTTPClient: &http.Client{Timeout: pingInterval}}
	if r.token != "" {
		options.HTTPHeader.Set("Authorization", "Bearer "+r.token)
	}
	socket, response, err := websocket.Dial(ctx, r.address.String(), options)
	if response == nil {
		return socket, err
	}
	if status := response.StatusCode; status == http.StatusUnauthorized || status == http.StatusForbidden {
		return nil, fault.New(fault.AuthFailed, "%s refuses the connection with status %d", r.address.Host, status).
			Suggest("Set TUIHARNESS_RELAY_TOKEN.")
	}
	return socket, err
}

func (r relay) deliver(ctx context.Context, message []byte) api.InputResult {
	var params sdk.Params
	if err := json.Unmarshal(message, &params); err != nil {
		return api.InputResult{Reason: "the message is not a JSON object"}
	}
	var result api.InputResult
	if err := r.daemon.Call(ctx, "agent_input", params, &result); err != nil {
		return api.InputResult{Reason: err.Error()}
	}
	return result
}

// keepAlive closes a connection whose other end has vanished, as it does behind a router that has forgotten it.
func keepAlive(ctx context.Context, socket *websocket.Conn) {
	defer socket.CloseNow()
	for ctx.Err() == nil {
		if err := pingAndRest(ctx, socket); err != nil {
			return
		}
	}
}

// pingAndRest takes one pingInterval in all, unless the ping fails.
func pingAndRest(ctx context.Context, socket *websocket.Conn) error {
	interval, cancel := context.WithTimeout(ctx, pingInterval)
	defer cancel()
	if err := socket.Ping(interval); err != nil {
		return err
	}
	<-interval.Done()
	return nil
}
