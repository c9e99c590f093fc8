package session

import (
	"context"
	"fmt"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

// DefaultSubmitPause outlasts paste detection: Codex takes an Enter within 120 ms of fast typing
// as a line break.
const DefaultSubmitPause = 150 * time.Millisecond

// Delivery says how long an input may take to go out, and what to wait for afterwards.
type Delivery struct {
	Timeout time.Duration
	Settle  Settle
}

// Encoder turns an input into bytes, given the terminal's state.
type Encoder func(frame *screen.Frame, modes screen.Modes) (string, error)

// Send writes one input and settles.
func (s *Session) Send(ctx context.Context, encode Encoder, delivery Delivery) (Settled, error) {
	early, _ := encode(&screen.Frame{}, screen.Modes{}) // enough to tell a signal; a failure comes again below
	if err := s.awaitReady(ctx, delivery.Settle, early); err != nil {
		return Settled{}, err
	}
	view, modes, err := s.beginInput(ctx)
	if err != nil {
		return Settled{}, err
	}
	data, err := encode(view.Frame, modes)
	if err != nil {
		return Settled{}, err
	}
	return s.deliver(ctx, data, delivery)
}

func (s *Session) deliver(ctx context.Context, data string, delivery Delivery) (Settled, error) {
	before, err := s.View(0)
	if err == nil {
		err = s.write(ctx, data, delivery.Timeout)
	}
	if err != nil {
		return Settled{}, err
	}
	return s.settle(ctx, delivery.Settle, data, before.Frame)
}

// Press sends keys one at a time, settling in between, so that the program never reads two as one.
func (s *Session) Press(ctx context.Context, keys []input.Key, delivery Delivery) (result Settled, err error) {
	if err := s.awaitReady(ctx, delivery.Settle, keys[0].Encode(screen.Modes{})); err != nil {
		return result, err
	}
	if _, _, err := s.beginInput(ctx); err != nil {
		return result, err
	}
	between := Delivery{delivery.Timeout, Settle{Limit: delivery.Settle.Limit, untilRead: delivery.Settle.Skip}}
	for index, key := range keys {
		if data := key.Encode(s.Modes()); index == len(keys)-1 {
			result, err = s.deliver(ctx, data, delivery)
		} else {
			result, err = s.deliverAndSeeRead(ctx, data, between)
		}
		if err != nil {
			failure := fault.From(err)
			if failure.Code != fault.Internal && len(keys) > 1 {
				failure.Message = fmt.Sprintf("at key %d of %d: %s", index+1, len(keys), failure.Message)
			}
			return result, failure
		}
		// A program that would not settle after one key is not given the same time after each.
		between.Settle.untilRead = between.Settle.untilRead || !result.Settled
	}
	return result, nil
}

// deliverAndSeeRead is for an input that the next one must not join in the kernel's queue.
func (s *Session) deliverAndSeeRead(ctx context.Context, data string, delivery Delivery) (Settled, error) {
	result, err := s.deliver(ctx, data, delivery)
	if err != nil || result.Reason != UnreadInput {
		return result, err
	}
	view, err := s.View(0)
	if err == nil {
		result, err = s.settle(ctx, Settle{Limit: delivery.Timeout, untilRead: true}, data, view.Frame)
	}
	if err == nil && result.Reason == UnreadInput {
		err = view.Failure(fault.Timeout, "the program has not read its input, so the rest was not sent").
			Suggest("Wait until it reads its input, or raise the timeout. To type ahead, send text.")
	}
	return result, err
}

// Submit enters text and Enter in the way that the program takes as one finished prompt.
func (s *Session) Submit(ctx context.Context, text string, pause time.Duration, delivery Delivery) (Settled, error) {
	if err := s.awaitReady(ctx, delivery.Settle, text); err != nil {
		return Settled{}, err
	}
	_, modes, err := s.beginInput(ctx)
	if err != nil {
		return Settled{}, err
	}
	if text == "" {
		return s.deliver(ctx, "\r", delivery)
	}
	if modes.BracketedPaste || s.process.Mode().LineMode {
		return s.deliver(ctx, input.Paste(text, modes)+"\r", delivery)
	}
	// The pause counts from when the program has read the text.
	typing := Delivery{delivery.Timeout, Settle{Limit: delivery.Settle.Limit, untilRead: true}}
	if _, err := s.deliverAndSeeRead(ctx, text, typing); err != nil {
		return Settled{}, err
	}
	if !sleep(ctx, pause, nil) {
		return Settled{}, fault.New(fault.Cancelled, "cancelled after the text was sent, before Enter")
	}
	return s.deliver(ctx, "\r", delivery)
}

// Resize changes the size of the terminal, tells the program, and settles.
func (s *Session) Resize(ctx context.Context, cols, rows int, settle Settle) (Settled, error) {
	s.drain(maxBufferedBytes) // what is already written was meant for the old size
	if _, _, err := s.beginInput(ctx); err != nil {
		return Settled{}, err
	}
	if err := s.resizeBoth(cols, rows); err != nil {
		return Settled{}, err
	}
	return s.Settle(ctx, settle)
}

func (s *Session) resizeBoth(cols, rows int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.exit != nil {
		return fault.New(fault.SessionExited, "the program %v, so its terminal cannot be resized", s.exit)
	}
	if err := s.process.Resize(cols, rows); err != nil {
		return err
	}
	s.terminal.Resize(cols, rows)
	for _, observer := range s.observers {
		observer.resize(cols, rows)
	}
	s.notify()
	return nil
}
