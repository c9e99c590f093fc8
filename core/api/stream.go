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

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// maxRefusalBytes bounds the body of a response that is not a stream.
const maxRefusalBytes = 4 << 10

// StreamParams are the parameters of stream_open: one request of a client, to a backend's URL or to a session of ours.
type StreamParams struct {
	Commands []JSON `json:"commands"`
	Session  *int64 `json:"session"`

	URL string `json:"url"`
	// Socket is a Unix socket to connect to, whatever the URL's host.
	Socket   string            `json:"socket"`
	Protocol string            `json:"protocol"`
	Headers  map[string]string `json:"headers"`
	// Body has more fields for the request.
	Body     map[string]JSON `json:"body"`
	ThreadID string          `json:"thread_id"`
	State    JSON            `json:"state"`
}

// Stream is the result of stream_open, and the parameters of stream_next and stream_close.
type Stream struct {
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
	if _, err := exactlyOne("stream_open", choice{"url", p.URL != ""}, choice{"session", p.Session != nil}); err != nil {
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
	return Stream{c.client.hold(s)}, nil
}

func (p *StreamParams) followSession(ctx context.Context, r *Registry, yield func(any)) error {
	e, err := r.find(*p.Session)
	if err != nil {
		return err
	}
	applied, err := onAgent(sendCommands)(&call{ctx: ctx, entry: e}, &CommandsParams{Commands: p.Commands})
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
	State any  `json:"state"`
	Done  bool `json:"done"`
}

func nextState(c *call, p *Stream) (NextResult, error) {
	s, ok := findHeld[*stream](c.client.registry, p.Stream, false)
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
	if s, ok := findHeld[*stream](c.client.registry, p.Stream, true); ok {
		s.release()
	}
	return struct{}{}, nil
}
