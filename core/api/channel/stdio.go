package channel

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
)

// message is one line of input: a call, or the cancellation of one.
type message struct {
	ID     *int64   `json:"id"`
	Method string   `json:"method"`
	Params api.JSON `json:"params"`
	// Cwd is left undecoded, so that a directory whose name is not Unicode does not fail every call.
	Cwd    api.JSON `json:"cwd"`
	Cancel *int64   `json:"cancel"`
}

// ServeStdio answers the calls on input until it ends or ctx does. It then cancels those in progress, and closes
// the client's sessions. It changes the directory of this process to follow the caller's.
func ServeStdio(ctx context.Context, client *api.Client, input io.Reader, output io.Writer) {
	served := newCalls(client, output)
	inputEnded := inBackground(func() { served.serveLines(bufio.NewReader(input)) })
	select {
	case <-ctx.Done():
	case <-inputEnded:
	}
	served.stop()
	served.closeSessions()
	if ctx.Err() != nil {
		return
	}
	// The last replies block for as long as the caller does not read them.
	select {
	case <-ctx.Done():
	case <-inBackground(served.unsent.Wait):
	}
}

// inBackground returns a channel that is closed when work has returned.
func inBackground(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}

// serveLines starts the calls one by one, so that inputs to a session go out in the order of their lines.
func (c *calls) serveLines(input *bufio.Reader) {
	for {
		line, err := readLine(input)
		if len(bytes.TrimSpace(line)) > 0 {
			c.serveLine(line)
		}
		if err != nil {
			return
		}
	}
}

// readLine keeps only as much of an overlong line as it takes to refuse it.
func readLine(input *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		piece, err := input.ReadSlice('\n')
		if len(line) <= api.MaxRequestBytes {
			line = append(line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func (c *calls) serveLine(line []byte) {
	m, err := parseMessage(line)
	if err != nil {
		c.send(api.Reply{ID: guessID(line), Error: fault.From(err)})
		return
	}
	if m.Cancel != nil {
		c.cancel(*m.Cancel)
		return
	}
	if m.Cwd != nil {
		followDirectory(gjson.ParseBytes(m.Cwd).Str)
	}
	early := c.start(*m.ID, api.Request{Method: m.Method, Params: m.Params})
	if early != nil {
		c.send(*early)
	}
}

func parseMessage(line []byte) (message, error) {
	var m message
	if err := api.Decode(line, &m); err != nil {
		return m, err
	}
	if cwd := gjson.ParseBytes(m.Cwd); m.Cwd != nil && cwd.Type != gjson.String {
		return m, decode.WrongType(cwd, "cwd", "a string")
	}
	_, err := decode.ExactlyOne("a line", decode.Given("id", m.ID != nil), decode.Given("cancel", m.Cancel != nil))
	return m, err
}

// guessID finds the id in a line that has been refused, so that its caller does not wait for ever.
func guessID(line []byte) *int64 {
	id := gjson.GetBytes(line, "id")
	if id.Type != gjson.Number {
		return nil
	}
	return new(id.Int())
}

// followDirectory makes relative paths mean here what they mean to the caller.
func followDirectory(dir string) {
	if os.Chdir(dir) == nil {
		return
	}
	// A process can inherit a directory that it cannot enter by name: one below a private directory, or one whose
	// name JSON has spoiled. The conversion replaces each invalid byte as JSON does.
	current, err := os.Getwd()
	if err != nil || string([]rune(current)) == dir {
		return
	}
	enterRemovedDirectory()
}

// enterRemovedDirectory is for a caller whose directory is gone. Its absolute paths still work, and its relative
// ones must fail instead of leading into the directory where it was before.
func enterRemovedDirectory() {
	dir, err := os.MkdirTemp("", "tuiharness-gone-")
	if err != nil {
		return
	}
	_ = os.Chdir(dir)  // It is ours, and new.
	_ = os.Remove(dir) // Only Windows refuses, where no caller's directory can be gone.
}
