package control

import (
	"context"
	"slices"

	"github.com/tuiharness/tuiharness/core/control/layout"
)

// maxStops bounds how many controls Tab is taken through.
const maxStops = 40

// tour takes the focus from control to control with Tab.
type tour struct {
	*search
	// candidates are the places with the label, in the scene at the first stop.
	candidates []*layout.Item
	// stops has a scene for each different place of the focus.
	stops []*layout.Scene
	path  path
	// hasWrapped says that the focus has come back to the first stop, so that all stops are known.
	hasWrapped bool
	// isOver says that no more keys are to be tried.
	isOver bool
}

// leaveField tries Tab ahead of the arrow keys, if the focus seems to be in another control of a form. It tries no
// Shift+Tab where Tab does nothing, since such a form is likely to move with the arrow keys after all.
func (s *search) leaveField(ctx context.Context, shown []*layout.Item) (*layout.Item, error) {
	if len(shown) == 0 || s.focusElsewhere(s.scene) == nil {
		return nil, nil
	}
	t := s.newTour(shown)
	item, err := t.follow(ctx, tab)
	if err != nil || item != nil || !s.hasOtherControls {
		return item, err
	}
	return t.run(ctx, []key{backTab})
}

// moveFocus searches the other controls. It runs only for a label that is on the screen, since some lists give Tab
// a meaning of their own.
func (s *search) moveFocus(ctx context.Context, shown []*layout.Item) (*layout.Item, error) {
	if len(shown) == 0 || s.hasToured {
		return nil, nil
	}
	t := s.newTour(shown)
	return t.run(ctx, t.keysToTry())
}

func (s *search) newTour(candidates []*layout.Item) *tour {
	return &tour{search: s, candidates: candidates, stops: []*layout.Scene{s.scene}}
}

// run follows each of some keys. If none reaches the goal, it takes the focus back.
func (t *tour) run(ctx context.Context, keys []key) (*layout.Item, error) {
	t.hasToured = true
	for _, next := range keys {
		item, err := t.follow(ctx, next)
		if err != nil || item != nil {
			return item, err
		}
		if t.onlyControl(t.candidates) != nil {
			break // A program without other controls may not know Shift+Tab, and lose the key that follows it.
		}
	}
	return nil, t.retrace(ctx, t.path)
}

// keysToTry leaves Tab out where the label is above the control of a prompt. It is likely to be earlier output
// there, and Tab may submit the prompt.
func (t *tour) keysToTry() []key {
	isAbove := len(t.list.visited) > 0 && !slices.ContainsFunc(t.candidates, func(candidate *layout.Item) bool {
		return candidate.Row >= t.list.visited[0].Row
	})
	if isAbove && !t.scene.Alternate {
		return []key{backTab}
	}
	return []key{tab, backTab}
}

// follow presses one key until the goal is reached, or the key has shown every stop.
func (t *tour) follow(ctx context.Context, next key) (*layout.Item, error) {
	for count := 0; count < maxStops && !t.isOver; count++ {
		before := t.scene
		changed, err := t.pressForChange(ctx, next)
		if err != nil {
			return nil, err
		}
		if t.isListKey(before) {
			t.isOver = true
			return nil, t.undoListKey(ctx, next, before)
		}
		if !changed {
			return nil, nil
		}
		t.hasOtherControls = true
		t.path.add(next)
		item, err := t.visitStop(ctx, before)
		if err != nil || item != nil {
			return item, err
		}
	}
	return nil, nil
}

// visitStop returns the goal's item if that has the focus now, or can be reached in the control that has.
func (t *tour) visitStop(ctx context.Context, before *layout.Scene) (*layout.Item, error) {
	isNew := t.noteStop()
	item := t.focusedCandidate(before)
	if item != nil || !isNew {
		return item, nil
	}
	if t.hasPassedGoal() || t.hasEnteredOtherControl(before) {
		return nil, nil
	}
	return t.searchStop(ctx, before)
}

// hasPassedGoal reports whether a candidate has had the focus at one of the first two stops, which could not be
// judged then. Tab alone will come round to it again.
func (t *tour) hasPassedGoal() bool {
	return slices.ContainsFunc(t.stops[:2], func(stop *layout.Scene) bool {
		return slices.ContainsFunc(t.candidatesIn(stop), func(candidate *layout.Item) bool {
			return t.plainerStops(stop, candidate) >= 2
		})
	})
}

// hasEnteredOtherControl reports whether the latest key has brought the focus to a control that is not the goal's.
func (t *tour) hasEnteredOtherControl(before *layout.Scene) bool {
	then, now := t.focusElsewhere(before), t.focusElsewhere(t.scene)
	return now != nil && (then == nil || *then != *now)
}

// plainerStops counts the stops at which a candidate stands out less than it does in a scene.
func (t *tour) plainerStops(scene *layout.Scene, candidate *layout.Item) int {
	count := 0
	for _, stop := range t.stops {
		if scene.HasGained(candidate, stop) {
			count++
		}
	}
	return count
}

// noteStop reports whether the focus is at a stop for the first time. The tour ends one stop after it has gone
// round, because that stop could not be judged before the others were known.
func (t *tour) noteStop() bool {
	t.isOver = t.hasWrapped
	index := slices.IndexFunc(t.stops, t.scene.Resembles)
	if index == 0 && len(t.path) > 0 {
		t.path = nil
		t.hasWrapped = true
	}
	if index < 0 {
		t.stops = append(t.stops, t.scene)
	}
	return index < 0
}

// focusedCandidate returns the candidate that has the focus itself, as a button can. It must stand out more now than
// at two other stops, or at one if all stops are known.
func (t *tour) focusedCandidate(before *layout.Scene) *layout.Item {
	for _, candidate := range t.candidatesIn(t.scene) {
		plainerStops := t.plainerStops(t.scene, candidate)
		standsOut := plainerStops >= 2 || plainerStops == 1 && t.hasWrapped
		isOnlyHighlight := t.hasWrapped && t.scene.IsOnlyHighlight(candidate, t.stops)
		if standsOut || isOnlyHighlight || t.scene.HasGainedPointer(candidate, before) {
			return candidate
		}
	}
	return nil
}

// candidatesIn returns the whole phrases of the candidates in a scene.
func (t *tour) candidatesIn(scene *layout.Scene) []*layout.Item {
	var phrases []*layout.Item
	for _, candidate := range t.candidates {
		phrase := scene.PhraseAt(candidate.Segment)
		if phrase != nil && t.goal.Accepts(t.goal.fit(scene, phrase)) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// searchStop tries the arrow keys, if the focus seems to have come to the label's pane.
func (t *tour) searchStop(ctx context.Context, before *layout.Scene) (*layout.Item, error) {
	near := slices.DeleteFunc(t.goal.shownIn(t.scene), func(item *layout.Item) bool {
		isCandidate := slices.ContainsFunc(t.candidates, item.Includes)
		return !isCandidate || !t.scene.HasChangedNear(item, before) || t.scene.HasGained(item, before)
	})
	if len(near) == 0 {
		return nil, nil
	}
	if t.scene.IsButtonLike(near[0]) && t.scene.HasPeers(near[0]) {
		return t.walkSideways(ctx, near)
	}
	w := &walk{search: t.search, searched: t.marked}
	item, err := w.run(ctx, t.firstArrow(near))
	if err != nil || item != nil || len(w.visited) > 0 {
		return item, err
	}
	return t.walkSideways(ctx, near)
}

// isListKey reports whether Tab has ticked an item of the first list, or has moved that list's pointer.
func (t *tour) isListKey(before *layout.Scene) bool {
	changed := 0
	for _, item := range t.scene.Items() {
		isListed := slices.ContainsFunc(t.list.visited, func(visited *layout.Item) bool {
			return placeOf(visited) == placeOf(item)
		})
		if isListed && t.scene.HasNewGlyph(item.Segment, before) {
			changed++
		}
	}
	// A change beside all items is no tick, but the border of a pane that has lost the focus.
	isTickOrMove := changed == 1 || changed == 2 && len(t.list.visited) > 2
	isFirstKey := len(t.path) == 0
	return isFirstKey && isTickOrMove
}

// undoListKey presses the key once more on the item that it may have ticked, and puts the mark back there.
func (t *tour) undoListKey(ctx context.Context, pressed key, before *layout.Scene) error {
	var back path
	if moved, ok := before.MovementTo(t.scene); ok {
		back = path{down}
		if moved.Rows < 0 {
			back = path{up}
		}
	}
	if err := t.retrace(ctx, back); err != nil {
		return err
	}
	if _, err := t.pressForChange(ctx, pressed); err != nil {
		return err
	}
	return t.retrace(ctx, back)
}
