package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// maxRefusalBytes bounds the body of a response that is not a stream.
const maxRefusalBytes = 4 << 10

func init() {
	register("stream_open", "Start one request of a thread client.", openStream)
	register("stream_next", "Wait for a request's next state, or its end.", nextState)
	register("stream_close", "End a request.", closeStream)
}

// StreamParams are the parameters of stream_open. It takes exactly one of session and url.
type StreamParams struct {
	// Commands are those of the thread protocol. Without any, the request only follows the thread.
	Commands []JSON `json:"commands"`
	// Session is the handle of an agent in this process.
	Session *int64 `json:"session" otherwise:"none"`
	// URL is that of a backend to post to.
	URL string `json:"url"`
	// Socket is a local socket to connect to, whatever the host in URL is.
	Socket string `json:"socket" format:"path"`
	// Protocol is the encoding of the backend's response.
	Protocol string `json:"protocol" enum:"data-stream,assistant-transport" otherwise:"data-stream"`
	// Headers are added to the HTTP request.
	Headers map[string]string `json:"headers"`
	// Body has more fields for the HTTP request's body.
	Body map[string]JSON `json:"body"`
	// ThreadID names the thread to the backend.
	ThreadID string `json:"thread_id"`
	// State is the one that the client has, to which the backend's changes apply.
	State JSON `json:"state"`
}

// Stream is the result of stream_open, and the parameters of stream_next and stream_close.
type Stream struct {
	// Stream is the request's handle.
	Stream int64 `json:"stream"`
}

// stream hands over each state when it is asked for, so a slow reader slows the sender down.
type stream struct {
	states  chan any
	cancel  context.CancelFunc
	failure error
}

func (s *stream) release() { s.cancel() }

func openStream(c *call, p *StreamParams) (Stream, error) {
	if _, err := decode.ExactlyOne("stream_open", decode.Given("url", p.URL != ""), decode.Given("session", p.Session != nil)); err != nil {
		return Stream{}, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	s := &stream{states: make(chan any), cancel: cancel}
	yield := func(state any) {
		select {
		case s.states <- state:
		case <-ctx.Done():
		}
	}
	go func() {
		defer close(s.states)
		defer fault.Recover(func(err *fault.Error) { s.failure = err })
		if p.Session != nil {
			s.failure = p.followSession(ctx, c.client.registry, yield)
		} else {
			s.failure = p.post(ctx, yield)
		}
	}()
	return Stream{c.client.addResource(s)}, nil
}

func (p *StreamParams) followSession(ctx context.Context, r *Registry, yield func(any)) error {
	e, err := r.find(*p.Session)
	if err != nil {
		return err
	}
	if err := e.requireAgent(); err != nil {
		return err
	}
	applied, err := sendCommands(&call{ctx: ctx, entry: e}, &CommandsParams{Commands: p.Commands})
	if err != nil {
		return err
	}
	for now := applied.ThreadState; err == nil; now, err = e.agent.Watch(ctx, &now.Revision) {
		if yield(now.State); now.State.Status.Phase != thread.Running {
			break
		}
	}
	if len(applied.Refused) > 0 {
		return applied.Refused[0]
	}
	return err
}

func (p *StreamParams) post(ctx context.Context, yield func(any)) error {
	protocol, err := fault.LookUp(thread.Protocols, "protocol", cmp.Or(p.Protocol, thread.DefaultProtocol))
	if err != nil {
		return err
	}
	state := JSON(cmp.Or(string(p.State), "null"))
	document, err := thread.NewDocument(state)
	if err != nil {
		return err
	}
	response, err := p.send(ctx, state)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		refusal, _ := io.ReadAll(io.LimitReader(response.Body, maxRefusalBytes)) // the status is the news
		return fault.New(fault.BackendFailed, "Status %d: %s", response.StatusCode, refusal).With("status", response.StatusCode)
	}
	decoder := &thread.Decoder{Protocol: protocol, Document: document}
	for buffer := make([]byte, 256<<10); !decoder.Done(); {
		count, readErr := response.Body.Read(buffer)
		before := decoder.Frames
		_, err := decoder.Write(buffer[:count])
		if decoder.Frames != before {
			yield(document.JSON())
		}
		switch {
		case err != nil:
			return err
		case errors.Is(readErr, io.EOF):
			return decoder.Close()
		case readErr != nil:
			return fault.New(fault.ConnectionFailed, "the response broke off: %v", readErr)
		}
	}
	return decoder.Close()
}

func (p *StreamParams) send(ctx context.Context, state JSON) (*http.Response, error) {
	fields := map[string]any{}
	for name, value := range p.Body {
		fields[name] = value
	}
	fields["commands"], fields["state"], fields["threadId"] = append([]JSON{}, p.Commands...), state, p.ThreadID
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.URL, bytes.NewReader(body))
	if err != nil {
		return nil, fault.New(fault.Validation, "the URL is malformed: %v", errors.Unwrap(err))
	}
	request.Header.Set("Content-Type", "application/json")
	for name, value := range p.Headers {
		request.Header.Set(name, value)
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, ForceAttemptHTTP2: true}
	if p.Socket != "" {
		transport.Proxy, transport.DialContext = nil, func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", p.Socket)
		}
	}
	response, err := (&http.Client{Transport: transport}).Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok { // the whole URL may hold a key
		return nil, fault.New(fault.ConnectionFailed, "cannot reach %s: %v", cmp.Or(p.Socket, request.URL.Host), failure.Err)
	}
	return response, err
}

// NextResult is the result of stream_next.
type NextResult struct {
	// State is the whole thread after its latest change, or null at the end.
	State any `json:"state"`
	// Done says that the request has ended.
	Done bool `json:"done"`
}

func nextState(c *call, p *Stream) (NextResult, error) {
	s, ok := findResource[*stream](c.client.registry, p.Stream)
	if !ok {
		return NextResult{}, fault.New(fault.Validation, "there is no open stream %d", p.Stream)
	}
	select {
	case state, more := <-s.states:
		if more {
			return NextResult{State: state}, nil
		}
		return NextResult{Done: true}, s.failure
	case <-c.ctx.Done():
		return NextResult{}, fault.New(fault.Cancelled, "cancelled while waiting for the next state")
	}
}

func closeStream(c *call, p *Stream) (struct{}, error) {
	if s, ok := takeResource[*stream](c.client.registry, p.Stream); ok {
		s.release()
	}
	return struct{}{}, nil
}
