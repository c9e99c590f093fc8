// Package control works a program's controls by keys: it chooses items, fills fields and ticks check boxes.
//
// It has no rules about how a menu looks. It presses a key, lets package layout find what has moved, and acts only
// once the program's own mark is on the label. docs/internals/controls.md explains the method.
package control

import (
	"context"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// Target names a control, by a label or by a locator.
type Target struct {
	Label string
	// Exact allows no other letter case, and no tag or description around the label.
	Exact bool
	// Locator, if it is set, takes the place of the label.
	Locator *locate.Locator
}

func (t Target) String() string {
	if t.Locator != nil {
		return t.Locator.String()
	}
	return fault.Quote(t.Label)
}

func (t Target) check() error {
	if t.Locator == nil && strings.TrimSpace(t.Label) == "" {
		return fault.New(fault.Validation, "label is empty")
	}
	return nil
}

// goal is a target as a search sees it.
type goal struct {
	layout.Label
	// pinned is the one item that a locator has matched, or nil for a label.
	pinned *layout.Item
}

// fit says how well an item answers to the goal. A locator tells items with one text apart for as long as its match
// stays on the screen.
func (g goal) fit(scene *layout.Scene, item *layout.Item) layout.Fit {
	if g.pinned != nil && scene.Find(g.pinned.Segment) != nil && !item.Includes(g.pinned) {
		return layout.NoFit
	}
	return g.Fit(item)
}

// shownIn returns the items of a scene that may be the goal, the best first.
func (g goal) shownIn(scene *layout.Scene) []*layout.Item {
	return slices.DeleteFunc(g.Accepted(scene.Items()), func(item *layout.Item) bool {
		return !g.Accepts(g.fit(scene, item))
	})
}

// goalOf waits for a locator's only match, and takes the text there for the label.
func (d *driver) goalOf(ctx context.Context, target Target) (goal, error) {
	if target.Locator == nil {
		return goal{Label: layout.NewLabel(target.Label, target.Exact)}, nil
	}
	match, view, err := locate.Only(ctx, d.session, *target.Locator, d.delivery.Timeout)
	if err != nil {
		return goal{}, err
	}
	d.update(view)
	for _, segment := range d.scene.Segments {
		if overlaps(match, segment) {
			item := d.scene.PhraseAt(segment)
			return goal{Label: layout.NewLabel(item.Name, false), pinned: item}, nil
		}
	}
	return goal{}, view.Failure(fault.AssertionFailed, "%s has no text by which to follow the focus", target).
		Suggest("Locate the control's label, or click the control.")
}

func overlaps(match locate.Match, segment *layout.Segment) bool {
	for col := segment.Start; col < segment.End; col++ {
		if match.Covers(screen.Position{Row: segment.Row, Col: col}) {
			return true
		}
	}
	return false
}

// start checks a target, and returns a driver that has read the screen.
func start(s *session.Session, target Target, delivery session.Delivery) (*driver, error) {
	if err := target.check(); err != nil {
		return nil, err
	}
	d := &driver{session: s, delivery: delivery, settleLimit: delivery.Settle.Limit}
	return d, d.refresh()
}
