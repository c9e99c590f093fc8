package mcp

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
)

// ServeStdio serves one client until its input or ctx ends.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	replies := &lockedWriter{writer: out}
	messageReader, messageWriter := io.Pipe()
	go func() {
		err := filterMessages(in, messageWriter, replies)
		messageWriter.CloseWithError(err)
	}()
	client, err := s.protocol.Connect(ctx, &sdk.IOTransport{Reader: messageReader, Writer: replies}, nil)
	if err != nil {
		return err
	}
	// Ending the input cancels the calls in progress, whereas closing the MCP session would wait for them.
	stopWatching := context.AfterFunc(ctx, func() { messageWriter.Close() })
	defer stopWatching()
	if err := client.Wait(); err != nil {
		return fault.New(fault.ConnectionFailed, "the connection to the MCP client failed: %v", err)
	}
	return nil
}

// filterMessages passes on the lines that are JSON-RPC messages, and answers the others itself. The SDK would end
// the MCP session at the first bad line.
func filterMessages(in io.Reader, messages, replies io.Writer) error {
	lines := bufio.NewReader(in)
	for {
		line, err := readLine(lines)
		if err != nil {
			return err
		}
		if len(line) == 0 {
			continue
		}
		if refusal := refusalOf(line, refuseBatches); refusal != nil {
			_, err = fmt.Fprintf(replies, "%s\n", refusal)
		} else {
			_, err = fmt.Fprintf(messages, "%s\n", line)
		}
		if err != nil {
			return err
		}
	}
}

// readLine returns the next line without the space around it. Of a line that is too long, it keeps only the start.
func readLine(lines *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		piece, continues, err := lines.ReadLine()
		if err != nil {
			return nil, err
		}
		room := server.MaxMessageBytes - len(line)
		line = append(line, piece[:min(len(piece), room)]...)
		if !continues {
			return bytes.TrimSpace(line), nil
		}
	}
}

// lockedWriter lets the SDK and filterMessages write whole lines to one output.
type lockedWriter struct {
	mu     sync.Mutex
	writer io.Writer
}

func (w *lockedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.writer.Write(data)
}

// Close leaves the output open, because it belongs to the caller of ServeStdio.
func (*lockedWriter) Close() error { return nil }
