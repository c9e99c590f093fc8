package session

import (
	"context"
	"fmt"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

const enterKey = "\r"

// Delivery says how long an input may take to go out, and what to wait for afterwards.
type Delivery struct {
	Timeout time.Duration
	Settle  Settle
}

// intermediate returns the delivery of an input that is not a call's last. The caller's way of settling is meant for
// the last one, so only its limit is kept.
func (d Delivery) intermediate() Delivery {
	return Delivery{Timeout: d.Timeout, Settle: Settle{Limit: d.Settle.Limit}}
}

// Encoder turns an input into bytes, given the terminal's state.
type Encoder func(frame *screen.Frame, modes screen.Modes) (string, error)

// Send writes one input and settles.
func (s *Session) Send(ctx context.Context, encode Encoder, delivery Delivery) (Settled, error) {
	// This preview is enough to recognise a key that sends a signal. If it fails for good, it fails again below.
	preview, _ := encode(&screen.Frame{}, screen.Modes{})
	view, modes, err := s.prepareInput(ctx, preview, delivery.Settle)
	if err != nil {
		return Settled{}, err
	}
	data, err := encode(view.Frame, modes)
	if err != nil {
		return Settled{}, err
	}
	return s.deliver(ctx, data, delivery)
}

// prepareInput waits until the program is ready for an input, and then begins that input.
func (s *Session) prepareInput(ctx context.Context, data string, settle Settle) (View, screen.Modes, error) {
	if err := s.awaitReady(ctx, settle, data); err != nil {
		return View{}, screen.Modes{}, err
	}
	return s.BeginInput(ctx)
}

// deliver writes data and settles.
func (s *Session) deliver(ctx context.Context, data string, delivery Delivery) (Settled, error) {
	before, err := s.view(0)
	if err != nil {
		return Settled{}, err
	}
	if err := s.Write(ctx, data, delivery.Timeout); err != nil {
		return Settled{}, err
	}
	return s.settle(ctx, delivery.Settle, data, before.Frame)
}

// deliverUntilRead is deliver for an input that the next one must not join in the terminal's queue. It fails unless
// the program reads the input within the delivery's timeout.
func (s *Session) deliverUntilRead(ctx context.Context, data string, delivery Delivery) (Settled, error) {
	result, err := s.deliver(ctx, data, delivery)
	if err != nil || !result.leftInputUnread() {
		return result, err
	}
	view, err := s.view(0)
	if err != nil {
		return result, err
	}
	result, err = s.settle(ctx, Settle{Limit: delivery.Timeout, untilRead: true}, data, view.Frame)
	if err != nil || !result.leftInputUnread() {
		return result, err
	}
	failure := view.Failure(fault.Timeout, "the program has not read its input, so the rest was not sent")
	if view.IsRunning() {
		failure.Suggest("Wait until it reads its input, or raise the timeout. To type ahead, send text.")
	}
	return result, failure
}

// Press sends one or more keys, and settles after each, so that the program never reads two as one.
func (s *Session) Press(ctx context.Context, keys []input.Key, delivery Delivery) (Settled, error) {
	if _, _, err := s.prepareInput(ctx, keys[0].Encode(screen.Modes{}), delivery.Settle); err != nil {
		return Settled{}, err
	}
	between := delivery.intermediate()
	between.Settle.untilRead = delivery.Settle.Skip
	last := len(keys) - 1
	for index, key := range keys[:last] {
		result, err := s.deliverUntilRead(ctx, key.Encode(s.Modes()), between)
		if err != nil {
			return result, failureAtKey(err, index, len(keys))
		}
		if !result.Settled {
			// A program that would not settle after one key is not given the same time after each.
			between.Settle.untilRead = true
		}
	}
	result, err := s.deliver(ctx, keys[last].Encode(s.Modes()), delivery)
	if err != nil {
		return result, failureAtKey(err, last, len(keys))
	}
	return result, nil
}

// failureAtKey adds to an error which of several keys has failed.
func failureAtKey(err error, index, count int) error {
	failure := fault.From(err)
	if failure.Code != fault.Internal && count > 1 {
		failure.Message = fmt.Sprintf("at key %d of %d: %s", index+1, count, failure.Message)
	}
	return failure
}

// Resize changes the size of the terminal, tells the program, and settles.
func (s *Session) Resize(ctx context.Context, cols, rows int, settle Settle) (Settled, error) {
	s.drain(maxBufferedBytes) // What is already written was meant for the old size.
	if _, _, err := s.BeginInput(ctx); err != nil {
		return Settled{}, err
	}
	if err := s.setSize(cols, rows); err != nil {
		return Settled{}, err
	}
	return s.Settle(ctx, settle)
}

// setSize resizes the system's terminal and ours in one step, so that no output is read in between.
func (s *Session) setSize(cols, rows int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.exit != nil {
		return fault.New(fault.SessionExited, "the program %v, so its terminal cannot be resized", s.exit)
	}
	if err := s.process.Resize(cols, rows); err != nil {
		return err
	}
	s.terminal.Resize(cols, rows)
	s.resizes++
	for _, observer := range s.observers {
		observer.Resize(cols, rows)
	}
	s.notifyLocked()
	return nil
}
