// Package channel is the non-blocking form of the method table: calls start at once, and their replies come as
// lines. For the C API they come on a socket, so nothing calls back into the host, whose thread may be gone by
// then. ServeStdio takes the calls as lines too, from another process.
package channel

import (
	"io"
	"sync"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc/ipc"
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
	calls  *calls
	socket io.ReadWriteCloser
	close  func()
}

// NewSet returns an empty set. Channels that own no sessions call as shared.
func NewSet(registry *api.Registry, shared *api.Client) *Set {
	return &Set{registry: registry, shared: shared, open: map[int64]*channel{}}
}

// opened is the result of Open.
type opened struct {
	Channel int64 `json:"channel"`
	ipc.ChannelEnd
}

// Open makes a channel, and replies with its handle and the caller's end of the socket.
func (s *Set) Open(options []byte) api.Reply {
	var params struct {
		OwnsSessions bool `json:"owns_sessions"`
	}
	if err := api.Decode(options, &params); err != nil {
		return api.Failure(err)
	}
	socket, callersEnd, err := ipc.OpenChannel()
	if err != nil {
		return api.Failure(fault.New(fault.LimitExceeded, "there are no file descriptors left for a channel: %v", err))
	}
	client := s.shared
	if params.OwnsSessions {
		client = s.registry.NewClient()
	}
	c := &channel{calls: newCalls(client, socket), socket: socket}
	c.close = sync.OnceFunc(func() { c.shutDown(params.OwnsSessions) })
	id := s.add(c)
	go func() {
		defer fault.Recover(func(*fault.Error) {})
		c.awaitHangUp()
		s.Close(id)
	}()
	return api.Reply{OK: true, Result: opened{Channel: id, ChannelEnd: callersEnd}}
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
		return &api.Reply{ID: &id, Error: fault.New(fault.Validation, "there is no open channel %d", channelID)}
	}
	return c.calls.start(id, request)
}

// Cancel asks a call to end.
func (s *Set) Cancel(channelID, id int64) {
	c := s.find(channelID)
	if c == nil {
		return
	}
	c.calls.cancel(id)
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
	c.socket.Close()
	c.calls.stop()
	if ownsSessions {
		c.calls.closeSessions()
	}
}
