package control

import (
	"context"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

// click is the last resort, for a program that takes the mouse. A click cannot be taken back, so it goes only to a
// label that is on the screen once and exactly, and that is a button unless no key has done anything.
func (s *search) click(ctx context.Context, shown []*layout.Item) (*layout.Item, error) {
	if !s.mayClick || len(shown) != 1 || s.session.Modes().Mouse == "" {
		return nil, nil
	}
	item := s.scene.PhraseAt(shown[0].Segment)
	isButton := s.scene.IsButtonLike(item)
	if s.goal.Fit(item) != layout.Exact || !isButton && (s.hasMoved || s.hasEdited) {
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
	changed, err := s.await(ctx, patience, func(after *layout.Scene) bool { return !after.Resembles(before) })
	if err != nil || !changed && s.view.Exit == nil {
		return nil, err
	}
	now := s.scene.PhraseAt(item.Segment)
	if now != nil && !isButton && s.view.Exit == nil && s.scene.HasGained(now, before) {
		return now, nil // The click has only selected the item.
	}
	s.isActivated = now == nil || s.view.Exit != nil || s.scene.Words() != before.Words()
	if !s.isActivated {
		return nil, nil
	}
	return item, nil
}
