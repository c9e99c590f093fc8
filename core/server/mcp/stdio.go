package mcp

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// maxMessageBytes leaves room around the largest arguments.
const maxMessageBytes = api.MaxRequestBytes + 64<<10

// ServeStdio serves one client until its input or ctx ends.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	replies := &sharedWriter{to: out}
	messages, feed := io.Pipe()
	go func() { feed.CloseWithError(passMessages(in, feed, replies)) }()
	client, err := s.protocol.Connect(ctx, &sdk.IOTransport{Reader: messages, Writer: replies}, nil)
	if err != nil {
		return err
	}
	// Ending the input cancels the calls in progress, which closing the session would wait for.
	defer context.AfterFunc(ctx, func() { feed.Close() })()
	if err := client.Wait(); err != nil {
		return fault.New(fault.ConnectionFailed, "the connection to the MCP client failed: %v", err)
	}
	return nil
}

// passMessages answers the lines that are not messages itself. In the SDK, one of them would end the session.
func passMessages(in io.Reader, messages, replies io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxMessageBytes)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		to := messages
		if _, err := jsonrpc.DecodeMessage(line); err != nil {
			to, line = replies, []byte(`{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"the line is not one JSON-RPC message"}}`)
		}
		if _, err := fmt.Fprintf(to, "%s\n", line); err != nil {
			return err
		}
	}
	return lines.Err()
}

type sharedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(data)
}

func (*sharedWriter) Close() error { return nil }
