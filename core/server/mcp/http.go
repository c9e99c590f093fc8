package mcp

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
)

// Path is where Streamable HTTP is served.
const Path = "/mcp"

// ServeListener serves Streamable HTTP until ctx ends. Every request needs the token.
func (s *Server) ServeListener(ctx context.Context, listener net.Listener, token string) error {
	streamable := sdk.NewStreamableHTTPHandler(
		func(*http.Request) *sdk.Server { return s.protocol },
		&sdk.StreamableHTTPOptions{MaxRequestBodyBytes: server.MaxMessageBytes},
	)
	routes := http.NewServeMux()
	routes.Handle(Path, checkAccess(token, trackClients(s, checkMessages(streamable))))
	web := &http.Server{Handler: routes, ReadHeaderTimeout: server.HeaderLimit}
	return server.ServeUntilDone(ctx, web, listener)
}

// checkAccess passes on only the requests that have the token and do not come from another site's page.
func checkAccess(token string, next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		if origin := request.Header.Get("Origin"); origin != "" && !isLoopbackOrigin(origin) {
			refusal := fault.New(fault.AuthFailed, "the MCP server does not serve other sites' pages")
			server.Refuse(w, http.StatusForbidden, refusal)
			return
		}
		if refusal := server.CheckToken(request, token); refusal != nil {
			server.Refuse(w, http.StatusUnauthorized, refusal)
			return
		}
		next.ServeHTTP(w, request)
	}
}

// checkMessages answers a body that is not a valid message with JSON-RPC's error for it.
func checkMessages(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		if request.Method != http.MethodPost {
			next.ServeHTTP(w, request)
			return
		}
		// The one byte more makes the SDK refuse a body that is too long.
		body, err := io.ReadAll(io.LimitReader(request.Body, server.MaxMessageBytes+1))
		if err != nil {
			http.Error(w, "the request's body could not be read", http.StatusBadRequest)
			return
		}
		refusal := refusalOf(body, passBatches)
		if refusal == nil || len(body) > server.MaxMessageBytes {
			request.Body = io.NopCloser(bytes.NewReader(body))
			next.ServeHTTP(w, request)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusBadRequest)
		_, _ = w.Write(refusal) // The client may have gone.
	}
}

func isLoopbackOrigin(origin string) bool {
	parsed, err := url.Parse(origin)
	if err != nil {
		return false
	}
	return parsed.Hostname() == "localhost" || net.ParseIP(parsed.Hostname()).IsLoopback()
}
