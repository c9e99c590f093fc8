package channel

import (
	"context"
	"io"
	"sync"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// calls runs one client's calls side by side, and writes each reply as a line when its call ends.
type calls struct {
	client *api.Client

	writing sync.Mutex
	replies io.Writer
	// unsent counts the calls whose replies have yet to be written.
	unsent sync.WaitGroup

	mu sync.Mutex
	// cancels holds the cancel function of each call in progress. It is nil after stop.
	cancels map[int64]context.CancelFunc
	running sync.WaitGroup
}

func newCalls(client *api.Client, replies io.Writer) *calls {
	return &calls{client: client, replies: replies, cancels: map[int64]context.CancelFunc{}}
}

// start begins a call. It returns the reply if there already is one, and nil if it will be written later.
func (c *calls) start(id int64, request api.Request) *api.Reply {
	ctx, err := c.begin(id)
	if err != nil {
		return &api.Reply{ID: &id, Error: err}
	}
	early, rest := c.client.Start(request)
	if early != nil {
		c.end(id)
		early.ID = &id
		return early
	}
	c.unsent.Go(func() {
		defer fault.Recover(func(*fault.Error) {})
		reply := rest(ctx)
		reply.ID = &id
		c.end(id)
		c.send(reply)
	})
	return nil
}

func (c *calls) send(reply api.Reply) {
	line := append(reply.JSON(), '\n')
	c.writing.Lock()
	defer c.writing.Unlock()
	_, _ = c.replies.Write(line) // It fails only if nobody listens any more.
}

// begin counts a call as running, and returns the context that cancels it.
func (c *calls) begin(id int64) (context.Context, *fault.Error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cancels == nil {
		return nil, fault.New(fault.Validation, "the channel is closed")
	}
	if c.cancels[id] != nil {
		return nil, fault.New(fault.Validation, "the call %d is still in progress on this channel", id)
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.cancels[id] = cancel
	c.running.Add(1)
	return ctx, nil
}

func (c *calls) end(id int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.cancels, id)
	c.running.Done()
}

// cancel asks a call to end.
func (c *calls) cancel(id int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel := c.cancels[id]; cancel != nil {
		cancel()
	}
}

// stop cancels the calls in progress, waits for them, and refuses new ones.
func (c *calls) stop() {
	c.mu.Lock()
	for _, cancel := range c.cancels {
		cancel()
	}
	c.cancels = nil
	c.mu.Unlock()
	c.running.Wait()
}

// closeSessions closes all that the client owns.
func (c *calls) closeSessions() {
	c.client.Call(context.Background(), api.Request{Method: "close_all"})
}
