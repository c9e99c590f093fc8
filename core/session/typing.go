package session

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
)

// Typing is a text to type key by key.
type Typing struct {
	// Text must not be empty.
	Text string
	// Delay is the pause between two keys.
	Delay time.Duration
	// Secret says that the text has been concealed, so that the part that is typed so far must be too.
	Secret bool
}

// Type sends a text one key at a time, and settles after the last.
func (s *Session) Type(ctx context.Context, typing Typing, delivery Delivery) (Settled, error) {
	if _, _, err := s.prepareInput(ctx, typing.Text, delivery.Settle); err != nil {
		return Settled{}, err
	}
	if typing.Secret {
		release := s.keepRecordingPaused()
		defer release()
	}
	keys := input.SplitKeys(typing.Text)
	last := len(keys) - 1
	// The delay counts from when the program has read a key, so that a slow one does not get two at once.
	between := delivery.intermediate()
	between.Settle.untilRead = true
	between.Settle.Skip = delivery.Settle.Skip
	partial := partialSecret{session: s}
	for index, key := range keys[:last] {
		if typing.Secret {
			partial.extend(key)
		}
		result, err := s.deliver(ctx, key, between)
		if err != nil {
			return result, failureAtKey(err, index, len(keys))
		}
		if result.leftInputUnread() {
			between.Settle.Skip = true // The program is not reading, so the rest is typed ahead.
		}
		if err := s.pauseAfterKey(ctx, typing.Delay, index+1, len(keys)); err != nil {
			return Settled{}, err
		}
	}
	result, err := s.deliver(ctx, keys[last], delivery)
	if err != nil {
		return result, failureAtKey(err, last, len(keys))
	}
	partial.forget()
	return result, nil
}

// pauseAfterKey fails as soon as the call is cancelled or the program ends.
func (s *Session) pauseAfterKey(ctx context.Context, delay time.Duration, typed, total int) error {
	if err := sleep(ctx, delay, s.finished); err != nil {
		return fault.New(fault.Cancelled, "cancelled after typing %d of %d keys", typed, total)
	}
	view, err := s.view(0)
	if err != nil || view.Exit == nil {
		return err
	}
	return view.Failure(fault.SessionExited, "the program %v after %d of %d keys were typed", view.Exit, typed, total)
}
