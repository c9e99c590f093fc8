package server

import (
	"context"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	// frameInterval is the least time between two notifications of one subscription.
	frameInterval = 20 * time.Millisecond
	// maxSubscriptions applies to each connection, and counts those that have not ended.
	maxSubscriptions = 1024
)

// notification words an update of a subscription as a JSON-RPC notification.
type notification func(subscription int64, update *api.Update) (method string, params any)

// subscribe sends a session's current screen, and then the latest one after each update, until the program has
// ended. A slow client gets fewer screens, and holds up nothing but itself.
func (c *connection) subscribe(ctx context.Context, session *int64, describe notification) (int64, error) {
	first, err := invoke[*api.Update](ctx, c.daemon, "watch", object{"session": session})
	if err != nil {
		return 0, err
	}
	// The subscription outlives the call that makes it, so its context comes from the connection's.
	subscribed, cancel := context.WithCancel(c.ctx)
	id, err := c.subscriptions.add(cancel)
	if err != nil {
		cancel()
		return 0, err
	}
	go func() {
		defer c.subscriptions.remove(id)
		c.forEachUpdate(subscribed, *session, first, func(update *api.Update) error {
			method, params := describe(id, update)
			return c.rpc.Notify(method, params)
		})
	}()
	return id, nil
}

// forEachUpdate sends the given update and the later ones. It returns when ctx or the program has ended, the
// session is closed, or sending fails.
func (c *connection) forEachUpdate(
	ctx context.Context, session int64, update *api.Update, send func(*api.Update) error,
) {
	for {
		err := send(update)
		if err != nil || update.Screen.Exit != nil {
			return
		}
		if !pause(ctx, frameInterval) {
			return
		}
		update, err = invoke[*api.Update](ctx, c.daemon, "watch", object{"session": session, "after": update.Revision})
		if err != nil {
			return
		}
	}
}

// pause waits for a duration, and reports false if ctx ends first.
func pause(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}

// subscriptions are those of one connection. Their ids count up from 1.
type subscriptions struct {
	mu     sync.Mutex
	lastID int64
	active map[int64]context.CancelFunc
}

func (s *subscriptions) add(cancel context.CancelFunc) (int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.active) == maxSubscriptions {
		return 0, fault.New(fault.LimitExceeded, "this connection already has %d subscriptions", maxSubscriptions)
	}
	if s.active == nil {
		s.active = map[int64]context.CancelFunc{}
	}
	s.lastID++
	s.active[s.lastID] = cancel
	return s.lastID, nil
}

// remove cancels a subscription if it is still active.
func (s *subscriptions) remove(id int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel, ok := s.active[id]; ok {
		cancel()
		delete(s.active, id)
	}
}

// end removes a subscription at its client's request. It accepts one that has already ended by itself, because
// the client cannot foresee that.
func (s *subscriptions) end(id int64) error {
	if !s.wasAdded(id) {
		return fault.New(fault.Validation, "this connection has no subscription %d", id)
	}
	s.remove(id)
	return nil
}

func (s *subscriptions) wasAdded(id int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return id >= 1 && id <= s.lastID
}
