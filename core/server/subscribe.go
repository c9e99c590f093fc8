package server

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	// frameInterval is the least time between two notifications of one subscription.
	frameInterval    = 20 * time.Millisecond
	maxSubscriptions = 1024
)

// subscribe sends the current screen and then the latest after each update, until the program has
// ended. A slow client gets fewer, and holds up nothing but itself.
func (c *connection) subscribe(ctx context.Context, session *int64, notification func(int64, *api.Update) (method string, params any)) (int64, error) {
	update, err := invoke[*api.Update](ctx, c.Daemon, "watch", object{"session": session})
	if err != nil {
		return 0, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.subscriptions) == maxSubscriptions {
		return 0, fault.New(fault.LimitExceeded, "this connection already has %d subscriptions", maxSubscriptions)
	}
	c.lastSubscription++
	id := c.lastSubscription
	ctx, c.subscriptions[id] = context.WithCancel(c.ctx)
	go func() {
		defer c.endSubscription(id)
		for err == nil {
			method, params := notification(id, update)
			if c.rpc.Notify(ctx, method, params) != nil || update.Screen.Exit != nil || !pause(ctx, frameInterval) {
				return
			}
			update, err = invoke[*api.Update](ctx, c.Daemon, "watch", object{"session": session, "after": update.Revision})
		}
	}()
	return id, nil
}

// unsubscribe also takes one that has ended by itself, which its client cannot foresee.
func (c *connection) unsubscribe(id int64) error {
	if !c.endSubscription(id) {
		return fault.New(fault.Validation, "this connection has no subscription %d", id)
	}
	return nil
}

func (c *connection) endSubscription(id int64) (existed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel, ok := c.subscriptions[id]; ok {
		cancel()
		delete(c.subscriptions, id)
	}
	return id > 0 && id <= c.lastSubscription
}

func pause(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
