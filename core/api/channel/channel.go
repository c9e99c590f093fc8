// Package channel is the non-blocking form of the method table: calls start at once, and their replies come as
// lines on a socket. Nothing calls back into the host, whose thread may be gone by then.
package channel

import (
	"context"
	"os"
	"sync"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
)

// Set is the open channels, by handle.
type Set struct {
	registry *api.Registry
	shared   *api.Client

	mu     sync.Mutex
	lastID int64
	open   map[int64]*channel
}

type channel struct {
	client *api.Client
	socket *os.File
	close  func()

	mu sync.Mutex
	// calls holds the cancel function of each call in progress. It is nil once the channel is closed.
	calls   map[int64]context.CancelFunc
	running sync.WaitGroup
}

// NewSet returns an empty set. Channels that own no sessions call as shared.
func NewSet(registry *api.Registry, shared *api.Client) *Set {
	return &Set{registry: registry, shared: shared, open: map[int64]*channel{}}
}

// Open makes a channel, and replies with its handle and the caller's end of the socket.
func (s *Set) Open(options []byte) api.Reply {
	var params struct {
		OwnsSessions bool `json:"owns_sessions"`
	}
	if err := api.Decode(options, &params); err != nil {
		return api.Failure(err)
	}
	socket, callersEnd, err := proc.SocketPair()
	if err != nil {
		return api.Failure(fault.New(fault.LimitExceeded, "there are no file descriptors left for a channel: %v", err))
	}
	c := &channel{client: s.shared, socket: socket, calls: map[int64]context.CancelFunc{}}
	if params.OwnsSessions {
		c.client = s.registry.NewClient()
	}
	c.close = sync.OnceFunc(func() { c.shutDown(params.OwnsSessions) })
	id := s.add(c)
	go func() {
		defer fault.Recover(func(*fault.Error) {})
		c.awaitHangUp()
		s.Close(id)
	}()
	return api.Reply{OK: true, Result: map[string]int64{"channel": id, "fd": int64(callersEnd)}}
}

// awaitHangUp returns when either end of the socket is closed. Callers write nothing, so any data is dropped.
func (c *channel) awaitHangUp() {
	var dropped [16]byte
	for {
		if _, err := c.socket.Read(dropped[:]); err != nil {
			return
		}
	}
}

func (s *Set) add(c *channel) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastID++
	s.open[s.lastID] = c
	return s.lastID
}

func (s *Set) find(id int64) *channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open[id]
}

// Start begins a call. It returns the reply if there already is one, and nil if it will come on the socket.
func (s *Set) Start(channelID, id int64, request api.Request) *api.Reply {
	c := s.find(channelID)
	if c == nil {
		return &api.Reply{ID: &id, Error: noSuchChannel(channelID)}
	}
	ctx, err := c.begin(channelID, id)
	if err != nil {
		return &api.Reply{ID: &id, Error: err}
	}
	early, rest := c.client.Start(request)
	if early != nil {
		c.end(id)
		early.ID = &id
		return early
	}
	go func() {
		defer fault.Recover(func(*fault.Error) {})
		reply := rest(ctx)
		reply.ID = &id
		c.end(id)
		_, _ = c.socket.Write(append(reply.JSON(), '\n')) // It fails only if nobody listens any more.
	}()
	return nil
}

func noSuchChannel(id int64) *fault.Error {
	return fault.New(fault.Validation, "there is no open channel %d", id)
}

// begin counts a call as running, and returns the context that cancels it.
func (c *channel) begin(channelID, id int64) (context.Context, *fault.Error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.calls == nil {
		return nil, noSuchChannel(channelID)
	}
	if c.calls[id] != nil {
		return nil, fault.New(fault.Validation, "the call %d is still in progress on channel %d", id, channelID)
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.calls[id] = cancel
	c.running.Add(1)
	return ctx, nil
}

func (c *channel) end(id int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.calls, id)
	c.running.Done()
}

// Cancel asks a call to end.
func (s *Set) Cancel(channelID, id int64) {
	c := s.find(channelID)
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel := c.calls[id]; cancel != nil {
		cancel()
	}
}

// Close cancels a channel's calls, closes the sessions that it owns, and waits for both.
func (s *Set) Close(channelID int64) {
	c := s.find(channelID)
	if c == nil {
		return
	}
	c.close()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, channelID)
}

func (c *channel) shutDown(ownsSessions bool) {
	c.mu.Lock()
	for _, cancel := range c.calls {
		cancel()
	}
	c.calls = nil
	c.mu.Unlock()
	c.socket.Close()
	c.running.Wait()
	if ownsSessions {
		c.client.Call(context.Background(), api.Request{Method: "close_all"})
	}
}
