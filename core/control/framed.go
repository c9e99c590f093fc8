package control

import (
	"context"
	"slices"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

// This file is about check boxes and switches that have a frame of their own, as Textual's do. No arrow key leads to
// one, and an arrow key may open a drop-down that has the focus.

func isFramedBox(found element.Element) bool {
	return found.Role == "checkbox" && found.Bounds.Height > 1
}

// isSwitch reports whether an element is a framed box with no text in it.
func isSwitch(scene *layout.Scene, found element.Element) bool {
	return isFramedBox(found) && !slices.ContainsFunc(scene.Segments, func(segment *layout.Segment) bool {
		return covers(found.Bounds, screen.Position{Row: segment.Row, Col: segment.Start})
	})
}

// framedBoxOf returns the one framed box that an item is the label of.
func framedBoxOf(scene *layout.Scene, item *layout.Item) (element.Element, bool) {
	var boxes []element.Element
	for _, found := range scene.Elements() {
		isInside := covers(found.Bounds, screen.Position{Row: item.Row, Col: item.Start})
		isBeside := isSwitch(scene, found) && found.IsLabelledBy(item.Name, item.Row)
		if isFramedBox(found) && isInside || isBeside {
			boxes = append(boxes, found)
		}
	}
	if len(boxes) != 1 {
		return element.Element{}, false
	}
	return boxes[0], true
}

// onlyBoxLabel returns the one best place with the label that has a box, or nil.
func (s *search) onlyBoxLabel(shown []*layout.Item) *layout.Item {
	labels := slices.DeleteFunc(s.goal.Best(shown), func(item *layout.Item) bool {
		_, isFramed := framedBoxOf(s.scene, item)
		hasBox := isFramed || s.scene.BoxOf(item).Exists()
		isPiece := s.scene.PhraseAt(item.Segment).Name != item.Name
		return isPiece || !hasBox
	})
	if len(labels) != 1 {
		return nil
	}
	return labels[0]
}

// reachFramedBox presses Tab until the goal's box shows the focus. A switch needs no focus, since it is clicked.
func (s *search) reachFramedBox(ctx context.Context, shown []*layout.Item) (*layout.Item, error) {
	item := s.onlyBoxLabel(shown)
	var stops []*layout.Scene
	var pressed path
	for item != nil && len(stops) < maxStops && !slices.ContainsFunc(stops, s.scene.Resembles) {
		box, isFramed := framedBoxOf(s.scene, item)
		if !isFramed {
			break
		}
		if box.Focused || isSwitch(s.scene, box) {
			return item, nil
		}
		stops = append(stops, s.scene)
		changed, err := s.pressForChange(ctx, tab)
		if err != nil {
			return nil, err
		}
		if changed {
			pressed.add(tab)
		}
		item = s.scene.Refind(item)
	}
	return nil, s.retrace(ctx, pressed)
}

// setSwitch clicks a switch unless it has the wanted state. Some themes hardly show that a switch has the focus, so
// a key could go to another control.
func (c *checker) setSwitch(ctx context.Context, found element.Element) error {
	if found.Checked == c.On {
		return nil
	}
	if c.session.Modes().Mouse == "" {
		const message = "%s is a switch, and the program takes no clicks, so nothing was toggled"
		return c.view.Failure(fault.AssertionFailed, message, c.Target).Suggest("Move to it with Tab, and press Space.")
	}
	bounds := found.Bounds
	mouse := input.Mouse{Row: new(bounds.Row + bounds.Height/2), Col: new(bounds.Col + bounds.Width/2)}
	encode := func(frame *screen.Frame, modes screen.Modes) (string, error) {
		return mouse.Encode(modes, frame.Cols, len(frame.Rows))
	}
	if _, err := c.session.Send(ctx, encode, c.between()); err != nil {
		return err
	}
	hasToggled, err := c.await(ctx, c.delivery.Timeout, func(now *layout.Scene) bool {
		return slices.ContainsFunc(now.Elements(), func(other element.Element) bool {
			isSame := other.Label == found.Label && (other.Label != "" || other.Bounds == bounds)
			return isSame && other.Bounds.Col == bounds.Col && isFramedBox(other) && other.Checked == c.On
		})
	})
	if err != nil || hasToggled {
		return err
	}
	return c.view.Failure(fault.AssertionFailed, "the switch %s has not moved after a click", c.Target).
		Suggest("It may be disabled, or behind a dialog.")
}
