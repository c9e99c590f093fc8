package api

import (
	"context"
	"slices"
	"sync"

	"github.com/tuiharness/tuiharness/core/fault"
)

// order keeps a session's inputs as they were called, also for a caller that does not await each one.
type order struct {
	mu      sync.Mutex
	waiting []*place
}

// place is one in that order. The nil place is always ready.
type place struct {
	queue *order
	ready chan struct{}
}

func (q *order) join() *place {
	q.mu.Lock()
	defer q.mu.Unlock()
	p := &place{q, make(chan struct{})}
	if q.waiting = append(q.waiting, p); len(q.waiting) == 1 {
		close(p.ready)
	}
	return p
}

func (p *place) isReady() bool {
	if p == nil {
		return true
	}
	p.queue.mu.Lock()
	defer p.queue.mu.Unlock()
	return p.queue.waiting[0] == p
}

func (p *place) await(ctx context.Context) error {
	if p == nil {
		return nil
	}
	select {
	case <-p.ready:
		return nil
	case <-ctx.Done():
		return fault.New(fault.Cancelled, "cancelled before anything was sent")
	}
}

// end may be called more than once, and before the place is ready.
func (p *place) end() {
	if p == nil {
		return
	}
	q := p.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	index := slices.Index(q.waiting, p)
	if index < 0 {
		return
	}
	if q.waiting = slices.Delete(q.waiting, index, index+1); index == 0 && len(q.waiting) > 0 {
		close(q.waiting[0].ready)
	}
}
