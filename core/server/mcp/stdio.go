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
	for lines := bufio.NewReader(in); ; {
		line, err := readLine(lines)
		if err != nil {
			return err
		}
		to := messages
		if _, err := jsonrpc.DecodeMessage(line); err != nil {
			to, line = replies, []byte(`{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"the line is not one JSON-RPC message of up to 16 MiB"}}`)
		}
		if _, err := fmt.Fprintf(to, "%s\n", line); err != nil {
			return err
		}
	}
}

// readLine returns the next line that is not blank. Of one that is too long, it keeps only the start.
func readLine(lines *bufio.Reader) (line []byte, err error) {
	for more := true; more || len(line) == 0; {
		var piece []byte
		if piece, more, err = lines.ReadLine(); err != nil {
			return nil, err
		}
		if line = append(line, piece[:min(len(piece), maxMessageBytes-len(line))]...); !more {
			line = bytes.TrimSpace(line)
		}
	}
	return line, nil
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
