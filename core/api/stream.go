package api

import (
	"context"
	"encoding/json"

	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread/client"
)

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

// stream makes a client's stream a resource.
type stream struct{ *client.Stream }

func (s stream) Release() { s.Close() }

func openStream(c *call, p *StreamParams) (Stream, error) {
	toURL := decode.Given("url", p.URL != "")
	toSession := decode.Given("session", p.Session != nil)
	if _, err := decode.ExactlyOne("stream_open", toURL, toSession); err != nil {
		return Stream{}, err
	}
	var transport client.Transport
	if p.Session != nil {
		transport = p.sessionTransport(c.client.handles)
	} else {
		transport = p.httpRequest().Run
	}
	opened := client.Open(transport)
	return Stream{Stream: c.client.handles.AddResource(c.client, stream{Stream: opened})}, nil
}

func (p *StreamParams) httpRequest() client.HTTPRequest {
	request := client.HTTPRequest{
		URL:      p.URL,
		Socket:   p.Socket,
		Protocol: p.Protocol,
		Headers:  p.Headers,
		Body:     map[string]json.RawMessage{},
		ThreadID: p.ThreadID,
		State:    json.RawMessage(p.State),
	}
	for name, value := range p.Body {
		request.Body[name] = json.RawMessage(value)
	}
	for _, command := range p.Commands {
		request.Commands = append(request.Commands, json.RawMessage(command))
	}
	return request
}

// sessionTransport applies the commands to an agent of this process, and follows its thread. As over HTTP, any
// failure comes at the end of the stream.
func (p *StreamParams) sessionTransport(r *registry.Registry) client.Transport {
	return func(ctx context.Context, yield func(state any)) error {
		e, err := r.Find(*p.Session)
		if err != nil {
			return err
		}
		if err := e.RequireAgent(); err != nil {
			return err
		}
		applied, err := applyCommands(e.Agent, p.Commands)
		if err != nil {
			return err
		}
		next := func(latest client.Update) (client.Update, error) {
			update, err := e.Agent.Watch(ctx, &latest.Revision)
			return client.Update(update), err
		}
		err = client.YieldAll(client.Follow(client.Update(applied.ThreadState), next), yield)
		if len(applied.Refused) > 0 {
			return applied.Refused[0]
		}
		return err
	}
}

// NextResult is the result of stream_next.
type NextResult struct {
	// State is the whole thread after its latest change, or null at the end.
	State any `json:"state"`
	// Done says that the request has ended.
	Done bool `json:"done"`
}

func nextState(c *call, p *Stream) (NextResult, error) {
	s, ok := registry.FindResource[stream](c.client.handles, p.Stream)
	if !ok {
		return NextResult{}, fault.New(fault.Validation, "there is no open stream %d", p.Stream)
	}
	state, done, err := s.Next(c.ctx)
	return NextResult{State: state, Done: done}, err
}

func closeStream(c *call, p *Stream) (struct{}, error) {
	registry.ReleaseResource[stream](c.client.handles, p.Stream)
	return struct{}{}, nil
}
