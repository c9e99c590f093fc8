package control

import (
	"context"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

// click is the last resort, for a program that takes the mouse. A click cannot be taken back, so the exact label must
// be on the screen once. If keys have had some effect, the label must also look like a button.
func (s *search) click(ctx context.Context, shown []*layout.Item) (*layout.Item, error) {
	if !s.mayClick || len(shown) != 1 || s.session.Modes().Mouse == "" {
		return nil, nil
	}
	item := s.scene.PhraseAt(shown[0].Segment)
	isButton := s.scene.IsButtonLike(item)
	ignoresKeys := !s.hasMoved && !s.hasEdited
	isSafeToClick := isButton || ignoresKeys
	if s.goal.Fit(item) != layout.Exact || !isSafeToClick {
		return nil, nil
	}
	before := s.scene
	mouse := input.Mouse{Row: new(item.Row), Col: new((item.Start + item.End - 1) / 2)}
	encode := func(frame *screen.Frame, modes screen.Modes) (string, error) {
		return mouse.Encode(modes, frame.Cols, len(frame.Rows))
	}
	if _, err := s.session.Send(ctx, encode, s.between()); err != nil {
		return nil, err
	}
	changed, err := s.await(ctx, reactionLimit, func(after *layout.Scene) bool { return !after.Resembles(before) })
	hasEnded := s.view.Exit != nil
	hasReacted := changed || hasEnded
	if err != nil || !hasReacted {
		return nil, err
	}
	now := s.scene.PhraseAt(item.Segment)
	if now != nil && !isButton && !hasEnded && s.scene.HasGained(now, before) {
		return now, nil // The click has only selected the item.
	}
	s.isActivated = now == nil || hasEnded || s.scene.Words() != before.Words()
	if !s.isActivated {
		return nil, nil
	}
	return item, nil
}
