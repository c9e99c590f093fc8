// Package rpc is the server's side of JSON-RPC 2.0 (https://www.jsonrpc.org/specification) on one connection.
//
// Requests start in the order in which they arrive, and then run side by side. That keeps the order of a session's
// input without making one call wait for another. The library jrpc2, which the Go SDK uses, has no such order,
// takes the id null for a notification, and holds up every request while a notification runs.
package rpc

import (
	"context"
	"encoding/json"
	"sync"
	"time"
)

const (
	// maxCallsAtOnce is how many handlers may run. Further calls wait for one to end.
	maxCallsAtOnce = 1024
	// notificationGrace is how long notifications go on after their client has gone. It cannot await them, so it may
	// well hang up straight after sending one.
	notificationGrace = time.Second
)

// Transport carries whole messages.
type Transport interface {
	// Receive returns the next message. An error ends the connection.
	Receive() ([]byte, error)
	// Send may be called from several goroutines at once.
	Send(message []byte) error
}

// Handler runs one request. The next one starts when the handler returns or calls the request's AdmitNext, which it
// must do before it waits for anything.
type Handler func(ctx context.Context, request *Request) (any, *Error)

// Server serves one client.
type Server struct {
	transport Transport
	handler   Handler
	// slots is a semaphore with a slot for each handler that may run.
	slots chan struct{}
	// work counts the goroutines that Serve waits for.
	work sync.WaitGroup
	// nextTurn is closed when the next request to arrive may start. Only Serve's goroutine uses this field.
	nextTurn chan struct{}

	mu sync.Mutex
	// inProgress has the function that cancels each call, by the JSON of its id.
	inProgress map[string]context.CancelFunc
}

// NewServer returns a server that has not started to read.
func NewServer(transport Transport, handler Handler) *Server {
	firstTurn := make(chan struct{})
	close(firstTurn)
	return &Server{
		transport:  transport,
		handler:    handler,
		slots:      make(chan struct{}, maxCallsAtOnce),
		nextTurn:   firstTurn,
		inProgress: map[string]context.CancelFunc{},
	}
}

// lifetimes has the contexts from which those of the handlers derive.
type lifetimes struct {
	calls         context.Context
	notifications context.Context
}

// Serve reads until the transport fails. It then cancels the calls in progress, and returns when they have.
func (s *Server) Serve(ctx context.Context) {
	calls, cancelCalls := context.WithCancel(ctx)
	notifications, cancelNotifications := context.WithCancel(ctx)
	defer cancelNotifications()
	for {
		message, err := s.transport.Receive()
		if err != nil {
			break
		}
		s.dispatch(lifetimes{calls: calls, notifications: notifications}, message)
	}
	cancelCalls()
	grace := time.AfterFunc(notificationGrace, cancelNotifications)
	defer grace.Stop()
	s.work.Wait()
}

// Notify sends a notification to the client.
func (s *Server) Notify(method string, params any) error {
	message, err := json.Marshal(notification{Version: version, Method: method, Params: params})
	if err != nil {
		return err
	}
	return s.transport.Send(message)
}

// Cancel ends the context of the call with this id, if there is one in progress.
func (s *Server) Cancel(id json.RawMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel, ok := s.inProgress[string(id)]; ok {
		cancel()
	}
}

// job finishes one call, and returns its response.
type job func() []byte

// dispatch never blocks, so that Serve notices at once when the client has gone.
func (s *Server) dispatch(within lifetimes, message []byte) {
	members, isBatch, failure := Split(message)
	if failure != nil {
		s.work.Go(func() { s.reply(EncodeError(nil, failure)) })
		return
	}
	var jobs []job
	for _, member := range members {
		request, failure := parseRequest(member)
		switch {
		case failure != nil:
			jobs = append(jobs, refusal(IDOf(member), failure))
		case request.id == nil:
			s.startNotification(within.notifications, request)
		default:
			jobs = append(jobs, s.prepareCall(within.calls, request))
		}
	}
	switch {
	case len(jobs) == 0: // Notifications get no reply, not even an empty array.
	case isBatch:
		s.work.Go(func() { s.reply(runBatch(jobs)) })
	default:
		s.work.Go(func() { s.reply(jobs[0]()) })
	}
}

func runBatch(jobs []job) []byte {
	responses := make([][]byte, len(jobs))
	var running sync.WaitGroup
	for index, finish := range jobs {
		running.Go(func() { responses[index] = finish() })
	}
	running.Wait()
	return EncodeBatch(responses)
}

func (s *Server) reply(response []byte) {
	_ = s.transport.Send(response) // If the connection has failed, Serve learns that from Receive.
}

// startNotification runs a notification apart from its batch, whose reply does not wait for it.
func (s *Server) startNotification(ctx context.Context, request *Request) {
	turn := s.joinQueue(request)
	s.work.Go(func() {
		_, _ = s.run(ctx, request, turn) // The specification forbids a response, even for an error.
	})
}

// prepareCall gives a request its place in the order, and among the calls that can be cancelled.
func (s *Server) prepareCall(parent context.Context, request *Request) job {
	ctx, failure := s.beginCall(parent, request.id)
	if failure != nil {
		return refusal(request.id, failure)
	}
	turn := s.joinQueue(request)
	return func() []byte {
		defer s.endCall(request.id)
		result, failure := s.run(ctx, request, turn)
		if failure != nil {
			return EncodeError(request.id, failure)
		}
		return encodeResult(request.id, result)
	}
}

func refusal(id json.RawMessage, failure *Error) job {
	return func() []byte { return EncodeError(id, failure) }
}

// joinQueue returns a channel that is closed when the request before this one has admitted it.
func (s *Server) joinQueue(request *Request) <-chan struct{} {
	turn := s.nextTurn
	next := make(chan struct{})
	request.admitNext = sync.OnceFunc(func() { close(next) })
	s.nextTurn = next
	return turn
}

func (s *Server) run(ctx context.Context, request *Request, turn <-chan struct{}) (any, *Error) {
	<-turn
	defer request.AdmitNext()
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	return s.handler(ctx, request)
}

// beginCall returns the call's context. Any number of calls may have the id null, so those cannot be cancelled.
func (s *Server) beginCall(parent context.Context, id json.RawMessage) (context.Context, *Error) {
	if isNull(id) {
		return parent, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, isTaken := s.inProgress[string(id)]; isTaken {
		return nil, Errorf(InvalidRequest, "a call with this id is in progress")
	}
	ctx, cancel := context.WithCancel(parent)
	s.inProgress[string(id)] = cancel
	return ctx, nil
}

func (s *Server) endCall(id json.RawMessage) {
	s.Cancel(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.inProgress, string(id))
}
