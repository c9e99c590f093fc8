package control

import (
	"context"
	"slices"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
)

// maxBlindSteps is how many keys in a row may change the screen without moving a mark. The first may only make the
// mark appear, or turn a page. After that, the key is taken to do something else, such as recall a command.
const maxBlindSteps = 3

// walk moves the mark of one control with the arrow keys.
type walk struct {
	*search
	tracker layout.Tracker
	path    path
	// visited has each item that the mark has been on.
	visited []*layout.Item
	// searched has items of the controls that have been searched before. An arrow key may lead back into those.
	searched []*layout.Item
	// passed has the places with the label that the mark has been next to.
	passed []*layout.Item
	// missed has the places with the label that the mark has been steered to in vain, such as a title.
	missed []place
	// wanted is the item that has fitted best after a look at the whole list, or nil before that.
	wanted *layout.Item
	// isSideways allows Left and Right. They are held back because lists use them to open or to tick items.
	isSideways bool
	// keepsToLabelRow ends a sideways sweep that moves a mark elsewhere, such as that of a row of tabs.
	keepsToLabelRow bool
	// blindSteps counts the latest keys that have changed the screen, but have not shown where the mark is.
	blindSteps int
}

// place identifies a text on the screen while its list scrolls.
type place struct {
	text string
	col  int
}

func placeOf(item *layout.Item) place { return place{text: item.Name, col: item.Start} }

// move is one step of the mark. If it repeats, the mark has gone round its list.
type move struct {
	from, to place
	row      int
}

func (w *walk) current() *layout.Item { return w.tracker.Current(w.scene) }

// run searches with a key and then with its opposite. It returns the goal's item with the mark on it, or else takes
// its keys back and returns nil.
func (w *walk) run(ctx context.Context, first key) (*layout.Item, error) {
	found, err := w.sweepBothWays(ctx, first)
	if err == nil && !found {
		found, err = w.returnToBest(ctx)
	}
	if found {
		return w.current(), nil
	}
	return nil, w.giveUp(ctx, err)
}

// giveUp takes the keys back, unless an error says that the program can take no more.
func (w *walk) giveUp(ctx context.Context, cause error) error {
	if cause != nil && fault.From(cause).Category != "assertion" {
		return cause
	}
	if err := w.retrace(ctx, w.path); err != nil {
		return err
	}
	w.path = nil
	return cause
}

func (w *walk) sweepBothWays(ctx context.Context, first key) (bool, error) {
	outcome, err := w.sweep(ctx, first)
	if err != nil || outcome != ended {
		return outcome == arrived, err
	}
	hasStartedAtEnd := len(w.visited) == 0
	outcome, err = w.sweep(ctx, opposites[first])
	// A mark that started at the end of its list was not known there, so that item is still to be seen.
	hasMissedStart := hasStartedAtEnd && len(w.visited) > 0 && !w.isSideways
	hasKeysToReturn := w.keys < maxKeys/3
	if err == nil && outcome == ended && hasMissedStart && hasKeysToReturn {
		outcome, err = w.sweep(ctx, first)
	}
	return outcome == arrived, err
}

// sweepOutcome says why a sweep has stopped.
type sweepOutcome int

const (
	// ended means that the key moves the mark no further.
	ended sweepOutcome = iota
	// wrapped means that the mark has gone round its list.
	wrapped
	// arrived means that the mark is on the goal.
	arrived
)

// sweep presses one key until the mark is on the goal, or has been everywhere that the key takes it.
func (w *walk) sweep(ctx context.Context, arrow key) (sweepOutcome, error) {
	moves := map[move]bool{}
	w.blindSteps = 0
	for w.blindSteps < maxBlindSteps {
		hadEffect, isRepeat, err := w.stepAndRecord(ctx, arrow, moves)
		if err != nil {
			return ended, err
		}
		if w.isInSearchedControl() {
			return ended, nil
		}
		missed := len(w.missed)
		found, err := w.steer(ctx)
		switch {
		case err != nil || found:
			return arrived, err
		case len(w.missed) > missed:
			clear(moves) // Steering has moved the mark, so this sweep has not seen all that it seems to have.
		case isRepeat:
			return wrapped, nil
		case !hadEffect || w.hasStrayed():
			return ended, nil
		}
	}
	return ended, nil
}

// isInSearchedControl reports whether the mark is where an earlier walk has been. Left and Right, for one, may be
// only other names for Up and Down.
func (w *walk) isInSearchedControl() bool {
	current := w.current()
	if current == nil {
		return false
	}
	movesInList := w.hasStrayed() && !w.tracker.IsInRow()
	return movesInList || slices.ContainsFunc(w.searched, current.Includes)
}

// hasStrayed reports whether Left or Right moves a mark in a row that does not have the label.
func (w *walk) hasStrayed() bool {
	current := w.current()
	if !w.keepsToLabelRow || current == nil || w.wanted != nil {
		return false
	}
	isNewPane := !slices.ContainsFunc(w.list.visited, current.IsInColumnOf)
	return !slices.ContainsFunc(w.goal.shownIn(w.scene), func(item *layout.Item) bool {
		isBoxInPane := isNewPane && w.scene.BoxOf(item).Exists() && item.IsInColumnOf(current)
		return item.Row == current.Row || isBoxInPane
	})
}

// steer takes the mark straight to the label while that is on the screen, and reports whether it is then on the goal.
func (w *walk) steer(ctx context.Context) (bool, error) {
	moves := map[move]bool{}
	for !w.isOnGoal() {
		candidate, arrow := w.nextCandidate()
		if candidate == nil {
			return false, nil
		}
		hadEffect, isRepeat, err := w.stepAndRecord(ctx, arrow, moves)
		if err != nil {
			return false, err
		}
		if !hadEffect || isRepeat || w.current() == nil {
			w.missed = append(w.missed, placeOf(candidate))
		}
	}
	return true, nil
}

// nextCandidate returns a place with the label that the mark may reach, and the key that leads there.
func (w *walk) nextCandidate() (*layout.Item, key) {
	current := w.current()
	if current == nil {
		return nil, ""
	}
	for _, item := range w.goal.shownIn(w.scene) {
		if !w.isWorthAVisit(item) || item.Includes(current) {
			continue
		}
		areButtons := w.scene.IsButtonLike(item) && w.scene.IsButtonLike(current)
		isBeside := item.Row == current.Row && (w.isSideways || areButtons)
		isInOtherColumn := !item.IsInColumnOf(current) && !w.isSideways
		switch {
		case isBeside && item.Start > current.Start:
			return item, right
		case isBeside:
			return item, left
		case item.Row == current.Row || isInOtherColumn:
			continue
		case item.Row > current.Row:
			return item, down
		default:
			return item, up
		}
	}
	return nil, ""
}

func (w *walk) isWorthAVisit(item *layout.Item) bool {
	if slices.Contains(w.missed, placeOf(item)) {
		return false
	}
	if w.wanted != nil {
		return item.Includes(w.wanted)
	}
	return w.goal.Fit(item) == layout.Exact && !slices.ContainsFunc(w.visited, item.Includes)
}

// isOnGoal reports whether the search may stop here. Before the whole list has been seen, the item must have the exact
// label, and no other item on the screen may have it too.
func (w *walk) isOnGoal() bool {
	current := w.current()
	switch {
	case current == nil:
		return false
	case w.wanted != nil:
		return current.Name == w.wanted.Name && w.goal.Accepts(w.goal.fit(w.scene, current))
	default:
		return w.goal.fit(w.scene, current) == layout.Exact && !w.hasRival(current)
	}
}

// hasRival reports whether the label is also in another place that may be an item of the same control.
func (w *walk) hasRival(current *layout.Item) bool {
	if w.goal.pinned == nil && w.mayHaveHiddenRival(current) {
		return true
	}
	return slices.ContainsFunc(w.goal.shownIn(w.scene), func(item *layout.Item) bool {
		isInLine := current.HasColumnAt(item) || w.isSideways && item.Row == current.Row
		isExact := w.goal.Fit(item) == layout.Exact
		return isInLine && isExact && !item.Includes(current) && !w.scene.IsCaption(item)
	})
}

// mayHaveHiddenRival reports whether an item that is off the screen has had the label too, or is likely to have it.
func (w *walk) mayHaveHiddenRival(current *layout.Item) bool {
	hasPassedRival := slices.ContainsFunc(w.visited, func(item *layout.Item) bool {
		return w.goal.Fit(item) == layout.Exact && item.Name != current.Name && !item.IsSameAs(current)
	})
	return hasPassedRival || w.isAmbiguous || w.scene.IsCategory(w.goal.Label, current)
}

// returnToBest moves to the one item that has fitted best, after the mark has been on them all.
func (w *walk) returnToBest(ctx context.Context) (bool, error) {
	eligible := slices.DeleteFunc(slices.Clone(w.visited), func(item *layout.Item) bool {
		return w.goal.fit(w.scene, item) == layout.NoFit
	})
	best := w.goal.Best(eligible)
	if len(best) == 0 {
		return false, nil
	}
	if err := w.checkUnique(best); err != nil {
		return false, err
	}
	w.wanted = best[len(best)-1]
	w.missed = nil
	found, err := w.steer(ctx)
	if err != nil || found {
		return found, err
	}
	if w.isSideways {
		return w.sweepBothWays(ctx, right)
	}
	return w.sweepBothWays(ctx, down)
}

// checkUnique fails if the best items are not all the same one. An item that has scrolled out and in again has a new
// ID, so items with one name count as several only if they were on the screen together.
func (w *walk) checkUnique(best []*layout.Item) error {
	if len(namesOf(best)) > 1 {
		return w.ambiguous(w.namesInOrder(best))
	}
	if w.isAmbiguous {
		return w.view.Failure(fault.AmbiguousMatch, "several items have the label %s", fault.Quote(w.goal.Text)).
			Suggest("Move to it with keys, or click it.")
	}
	return nil
}

// stepAndRecord is step, and also reports whether the mark has made the same move before.
func (w *walk) stepAndRecord(
	ctx context.Context, arrow key, moves map[move]bool,
) (hadEffect, isRepeat bool, err error) {
	from := w.current()
	hadEffect, err = w.step(ctx, arrow)
	to := w.current()
	if err != nil || !hadEffect || from == nil || to == nil {
		return hadEffect, false, err
	}
	made := move{from: placeOf(from), to: placeOf(to), row: to.Row}
	isRepeat = moves[made]
	moves[made] = true
	return true, isRepeat, nil
}

// step presses a key, follows the mark, and reports whether the key has had an effect.
func (w *walk) step(ctx context.Context, arrow key) (bool, error) {
	if w.keys >= maxKeys {
		const message = "the selection has not reached %s in %d keys, so nothing was confirmed"
		return false, w.view.Failure(fault.AssertionFailed, message, fault.Quote(w.goal.Text), maxKeys).
			Suggest("Narrow the list with its own search first, or give the item's whole text.")
	}
	before := w.scene
	hasMoved := func(after *layout.Scene) bool { return w.tracker.HasMoved(before, after) }
	if _, err := w.press(ctx, arrow, hasMoved); err != nil {
		return false, err
	}
	moved := w.tracker.Observe(before, w.scene, directions[arrow])
	hasNewWords := w.scene.Words() != before.Words()
	// What changes later without new words is more likely a clock or an animation than the key's doing.
	hasChanged := hasNewWords || w.settledScene.HasChangedSince(before)
	mayHaveMoved := hasChanged && !w.tracker.IsUnchanged(w.scene)
	hadEffect := moved || mayHaveMoved
	if hadEffect {
		w.path.add(arrow)
	}
	switch {
	case moved:
		w.hasMoved = true
	case hasNewWords:
		w.hasEdited = true
	}
	w.noteVisit(arrow)
	return hadEffect, nil
}

// noteVisit records the item that a key has brought the mark to, or that it is not known.
func (w *walk) noteVisit(arrow key) {
	current := w.current()
	if current == nil {
		w.blindSteps++
		return
	}
	w.blindSteps = 0
	for _, item := range w.goal.shownIn(w.scene) {
		isNext := item.Row >= current.Row-1 && item.Row <= current.Row+1 && item.IsInColumnOf(current)
		isNextInList := isNext && !w.scene.IsBracketed(item)
		if isNextInList || item.Includes(current) {
			w.passed = append(w.passed, item)
		}
	}
	if slices.ContainsFunc(w.visited, current.IsSameAs) {
		return
	}
	isNamesake := func(other *layout.Item) bool {
		return other.Name == current.Name && w.scene.Find(other.Segment) != nil
	}
	fitsLabel := w.goal.pinned == nil && w.goal.Accepts(w.goal.fit(w.scene, current))
	if fitsLabel && slices.ContainsFunc(w.visited, isNamesake) {
		w.isAmbiguous = true
	}
	w.visited = append(w.visited, current)
	w.marked = append(w.marked, current)
	w.addToListed(current, arrow)
}
