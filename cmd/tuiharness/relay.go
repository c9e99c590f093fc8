package main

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
	"os/signal"
	"syscall"
	"time"

	"github.com/coder/websocket"
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
)

const (
	shortestBackoff, longestBackoff = 250 * time.Millisecond, 30 * time.Second
	// relayPing is how often a silent connection is checked, and how long a dial or a check may take.
	relayPing = 20 * time.Second
)

func (c *cli) focus() *cobra.Command {
	command := &cobra.Command{Use: "focus [SESSION]", Short: "Send agentInput without an agentId to this session", ValidArgsFunction: c.completeSessions}
	return c.onSession(command, 0, 0, func(id string, _ []string) error { return c.done(c.client.CallOn(c.ctx, id, "focus", nil)) })
}

func (c *cli) relay() *cobra.Command {
	command := &cobra.Command{
		Use: "relay URL", Short: "Dial out to a WebSocket, and type its agentInput messages into the daemon's agents", Args: cobra.ExactArgs(1),
		Long:    "Dial out to a WebSocket, and type its agentInput messages into the daemon's agents, until stopped.\nWhoever controls that server can type into them.",
		Example: "  TUIHARNESS_RELAY_TOKEN=... tuiharness relay wss://relay.example.com/ws",
	}
	token := command.Flags().String("token", "", "a bearer token for that server (default TUIHARNESS_RELAY_TOKEN)")
	command.RunE = func(_ *cobra.Command, args []string) error {
		address, err := url.Parse(args[0])
		if err != nil || address.Host == "" || address.Scheme != "ws" && address.Scheme != "wss" {
			return fault.New(fault.Validation, "the URL must start with ws:// or wss://")
		}
		r := relay{address, http.Header{}, &daemonTable{cli: c}, log.New(os.Stderr, "", 0)}
		if token := cmp.Or(*token, sdk.Setting("RELAY_TOKEN")); token != "" {
			r.header.Set("Authorization", "Bearer "+token)
		}
		if _, err := r.daemon.connection(); err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(c.ctx, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		return r.run(ctx)
	}
	return command
}

// relay logs only its address's host, since the rest may hold a pairing code.
type relay struct {
	address *url.URL
	header  http.Header
	daemon  *daemonTable
	log     *log.Logger
}

func (r relay) run(ctx context.Context) error {
	for backoff := shortestBackoff; ; backoff = min(2*backoff, longestBackoff) {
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
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		wait := backoff/2 + rand.N(backoff/2)
		r.log.Printf("no connection to %s: %s; trying again in %v", r.address.Host, printable(err.Error()), wait.Round(time.Millisecond))
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
	}
}

func (r relay) receive(ctx context.Context) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	socket, response, err := websocket.Dial(ctx, r.address.String(), &websocket.DialOptions{HTTPHeader: r.header, HTTPClient: &http.Client{Timeout: relayPing}})
	if err != nil && response != nil && (response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden) {
		return fault.New(fault.AuthFailed, "%s refuses the connection with status %d", r.address.Host, response.StatusCode).Suggest("Set TUIHARNESS_RELAY_TOKEN.")
	} else if err != nil {
		return err
	}
	defer socket.CloseNow()
	r.log.Printf("connected to %s", r.address.Host)
	go keepAlive(ctx, socket)
	return server.ReadMessages(ctx, socket, func(raw []byte) {
		var message sdk.Params
		result := api.InputResult{Reason: "the message is not a JSON object"}
		if json.Unmarshal(raw, &message) == nil {
			if err := r.daemon.Call(ctx, "agent_input", message, &result); err != nil {
				result.Reason = err.Error()
			}
		}
		if !result.Written {
			r.log.Printf("not written: %s", result.Reason)
		}
	})
}

// keepAlive closes a connection whose other end has vanished, as behind a router that has forgotten it.
func keepAlive(ctx context.Context, socket *websocket.Conn) {
	defer socket.CloseNow()
	for err := error(nil); err == nil; {
		round, cancel := context.WithTimeout(ctx, relayPing)
		if err = socket.Ping(round); err == nil {
			<-round.Done()
			err = ctx.Err()
		}
		cancel()
	}
}
