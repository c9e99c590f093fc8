package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/thread"
)

const (
	// maxRefusalBytes bounds how much of a response that is not a stream goes into the error.
	maxRefusalBytes = 4 << 10
	readBufferBytes = 256 << 10
)

// HTTPRequest is one request to a backend.
type HTTPRequest struct {
	URL string
	// Socket, if it is set, is a local socket to connect to, whatever the URL's host is.
	Socket string
	// Protocol is a key of thread.Protocols, or "" for the default.
	Protocol string
	Headers  map[string]string
	// Body has more fields for the request's body. They cannot replace the three below.
	Body     map[string]json.RawMessage
	ThreadID string
	Commands []json.RawMessage
	// State is the client's latest state, to which the response's operations apply. It may be nil.
	State json.RawMessage
}

// Run is the Transport that posts the request and decodes the response.
func (r HTTPRequest) Run(ctx context.Context, yield func(state any)) error {
	protocol, err := fault.LookUp(thread.Protocols, "protocol", cmp.Or(r.Protocol, thread.DefaultProtocol))
	if err != nil {
		return err
	}
	document, err := thread.NewDocument(orNull(r.State))
	if err != nil {
		return err
	}
	response, err := r.post(ctx)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode < http.StatusOK || response.StatusCode >= http.StatusMultipleChoices {
		return refusal(response)
	}
	return readStates(response.Body, &thread.Decoder{Protocol: protocol, Document: document}, yield)
}

func (r HTTPRequest) post(ctx context.Context) (*http.Response, error) {
	body, err := r.encodeBody()
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.URL, bytes.NewReader(body))
	if err != nil {
		return nil, fault.New(fault.Validation, "the URL is malformed: %v", errors.Unwrap(err))
	}
	request.Header.Set("Content-Type", "application/json")
	for name, value := range r.Headers {
		request.Header.Set(name, value)
	}
	response, err := r.httpClient().Do(request)
	// The error names only the host, because the rest of the URL may hold a key.
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		where := cmp.Or(r.Socket, request.URL.Host)
		return nil, fault.New(fault.ConnectionFailed, "cannot reach %s: %v", where, withURL.Err)
	}
	return response, err
}

func (r HTTPRequest) encodeBody() ([]byte, error) {
	fields := map[string]any{}
	for name, value := range r.Body {
		fields[name] = value
	}
	// The commands of a reconnect are an empty list, and not null.
	fields["commands"] = append([]json.RawMessage{}, r.Commands...)
	fields["state"] = orNull(r.State)
	fields["threadId"] = r.ThreadID
	return json.Marshal(fields)
}

func (r HTTPRequest) httpClient() *http.Client {
	transport := &http.Transport{DisableKeepAlives: true, ForceAttemptHTTP2: true}
	if r.Socket == "" {
		transport.Proxy = http.ProxyFromEnvironment
	} else {
		transport.DialContext = local.Dialer(r.Socket)
	}
	return &http.Client{Transport: transport}
}

// refusal has the wording of assistant-ui's own client.
func refusal(response *http.Response) error {
	start, _ := io.ReadAll(io.LimitReader(response.Body, maxRefusalBytes+1)) // The status is reported even without it.
	body := fault.Shorten(string(start), maxRefusalBytes)
	status := response.StatusCode
	return fault.New(fault.BackendFailed, "Status %d: %s", status, body).With("status", status)
}

// readStates yields one state for each read that has changed it, however many frames that read has brought.
func readStates(body io.Reader, decoder *thread.Decoder, yield func(state any)) error {
	buffer := make([]byte, readBufferBytes)
	for !decoder.Done() {
		count, readErr := body.Read(buffer)
		framesBefore := decoder.Frames
		_, decodeErr := decoder.Write(buffer[:count])
		if decoder.Frames > framesBefore {
			yield(decoder.JSON())
		}
		switch {
		case decodeErr != nil:
			return decodeErr
		case errors.Is(readErr, io.EOF):
			return decoder.Close()
		case readErr != nil:
			return fault.New(fault.ConnectionFailed, "the response broke off: %v", readErr)
		}
	}
	return decoder.Close()
}
