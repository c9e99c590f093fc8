// Package pi is the adapter of the pi coding agent.
package pi

import (
	"time"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/session"
)

// pi holds back a status that ends a turn, because pi sends it before it paints the reply.
type pi struct {
	adapter.Adapter
	debounce time.Duration
	paint    adapter.Paint
	// starts is the count of the latest status, and working says that the end of that work has not been passed on.
	starts  int
	working bool
}

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter {
	f := &format{setup: setup, edits: adapter.PendingEdits{}}
	return &pi{Adapter: adapter.NewCodingAgent(setup, f), debounce: setup.Profile.Debounce()}
}

func (p *pi) Observe(view session.View, phase turn.Phase) []event.Event {
	events := p.Adapter.Observe(view, phase)
	for index, each := range events {
		switch each := each.(type) {
		case event.ScreenChanged:
			p.paint.Note(each, time.Now())
		case event.StatusReported:
			events[index] = p.delay(each, time.Now())
		}
	}
	return events
}

func (p *pi) delay(status event.StatusReported, now time.Time) event.StatusReported {
	if status.Starts != p.starts {
		p.starts = status.Starts
		p.working = true
		p.paint.Begin(now)
	}
	hasEnded := status.Activity == event.Idle || status.Activity == event.Failed
	switch {
	case !hasEnded || !p.working:
		// There is no end to hold back.
	case p.paint.ShowsEnd(now, p.debounce):
		p.working = false
	default:
		status.Activity = event.Working
		status.Stopping = true
	}
	return status
}
