package api

import (
	"context"
	"slices"
	"sync"

	"github.com/tuiharness/tuiharness/core/fault"
)

// inputQueue keeps a session's inputs in the order of their calls, also for a caller that does not await each.
type inputQueue struct {
	mu      sync.Mutex
	tickets []*ticket
}

// ticket is a place in an inputQueue. A call that is not ordered has the nil ticket, which never waits.
type ticket struct {
	queue *inputQueue
	// turn is closed when the ticket is the first of its queue.
	turn chan struct{}
}

func (q *inputQueue) join() *ticket {
	q.mu.Lock()
	defer q.mu.Unlock()
	t := &ticket{queue: q, turn: make(chan struct{})}
	if len(q.tickets) == 0 {
		close(t.turn)
	}
	q.tickets = append(q.tickets, t)
	return t
}

func (t *ticket) isFirst() bool {
	if t == nil {
		return true
	}
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	return t.queue.tickets[0] == t
}

func (t *ticket) awaitTurn(ctx context.Context) error {
	if t == nil {
		return nil
	}
	select {
	case <-t.turn:
		return nil
	case <-ctx.Done():
		return fault.New(fault.Cancelled, "cancelled before anything was sent")
	}
}

// release lets the next input start. It may be called more than once, and before the ticket's turn.
func (t *ticket) release() {
	if t == nil {
		return
	}
	q := t.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	index := slices.Index(q.tickets, t)
	if index < 0 {
		return
	}
	q.tickets = slices.Delete(q.tickets, index, index+1)
	if index == 0 && len(q.tickets) > 0 {
		close(q.tickets[0].turn)
	}
}
