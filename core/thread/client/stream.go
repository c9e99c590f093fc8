package client

import (
	"context"
	"iter"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Transport runs one request. It calls yield with each state, and returns why the request has failed, if it has.
type Transport func(ctx context.Context, yield func(state any)) error

// YieldAll passes the states of Follow on to a Transport's yield, and returns the error that has ended them.
func YieldAll(states iter.Seq2[thread.State, error], yield func(state any)) error {
	for state, err := range states {
		if err != nil {
			return err
		}
		yield(state)
	}
	return nil
}

// Stream is a request that runs in the background. It hands over a state only when it is asked for one, so a slow
// reader slows the sender down.
type Stream struct {
	states chan any
	cancel context.CancelFunc
	// failure may be read once states is closed.
	failure error
}

// Open starts a request. It runs until it ends by itself or the stream is closed.
func Open(run Transport) *Stream {
	ctx, cancel := context.WithCancel(context.Background())
	s := &Stream{states: make(chan any), cancel: cancel}
	go func() {
		defer close(s.states)
		defer fault.Recover(func(err *fault.Error) { s.failure = err })
		s.failure = run(ctx, func(state any) {
			select {
			case s.states <- state:
			case <-ctx.Done():
			}
		})
	}()
	return s
}

// Next waits for the next state. After the last one, it reports that the stream is done, with the request's failure
// if there was one.
func (s *Stream) Next(ctx context.Context) (state any, done bool, err error) {
	select {
	case state, open := <-s.states:
		if !open {
			return nil, true, s.failure
		}
		return state, false, nil
	case <-ctx.Done():
		return nil, false, fault.New(fault.Cancelled, "cancelled while waiting for the next state")
	}
}

// Close aborts the request.
func (s *Stream) Close() { s.cancel() }
