package registry

import (
	"context"
	"slices"
	"sync"

	"github.com/tuiharness/tuiharness/core/fault"
)

// InputQueue keeps a session's inputs in the order of their calls, also for a caller that does not await each.
type InputQueue struct {
	mu      sync.Mutex
	tickets []*Ticket
}

// Ticket is a place in an InputQueue. A call that is not ordered has the nil ticket, which never waits.
type Ticket struct {
	queue *InputQueue
	// turn is closed when the ticket is the first of its queue.
	turn chan struct{}
}

// Join takes the last place in the queue.
func (q *InputQueue) Join() *Ticket {
	q.mu.Lock()
	defer q.mu.Unlock()
	t := &Ticket{queue: q, turn: make(chan struct{})}
	if len(q.tickets) == 0 {
		close(t.turn)
	}
	q.tickets = append(q.tickets, t)
	return t
}

// IsFirst reports whether it is the ticket's turn.
func (t *Ticket) IsFirst() bool {
	if t == nil {
		return true
	}
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	return t.queue.tickets[0] == t
}

// AwaitTurn returns when the calls before this one have let it in.
func (t *Ticket) AwaitTurn(ctx context.Context) error {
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

// Release lets the next input start. It may be called more than once, and before the ticket's turn.
func (t *Ticket) Release() {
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
