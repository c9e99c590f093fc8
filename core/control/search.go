package control

import (
	"context"
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	// drawingTime is how long a screen with no sign of a menu is left alone before keys are tried on it anyway.
	drawingTime = time.Second
	// maxRetries is how often a search starts again because the screen has changed under it.
	maxRetries = 2
)

// search brings the program's mark to one item.
type search struct {
	*driver
	goal goal
	// mayClick allows a click where keys fail.
	mayClick bool
	// wantsBox says that the goal is a check box.
	wantsBox bool

	// marked has each item that a mark has been on.
	marked []*layout.Item
	// listed has one marked item of each name, in the order of their list.
	listed []*layout.Item
	// list is the walk through the control that had the focus at first.
	list *walk
	// hasMoved says that some key has moved what may be a mark, and hasEdited that one has changed text instead.
	hasMoved, hasEdited bool
	// hasOtherControls says that Tab has changed the screen.
	hasOtherControls bool
	// hasToured says that the present attempt has taken the focus through the other controls.
	hasToured bool
	// isAmbiguous says that two items have had the goal's name.
	isAmbiguous bool
	// isActivated says that a click has already done what confirming would do.
	isActivated bool
}

// reach returns the goal's item once the mark is on it. It waits for a menu that is yet to be drawn.
func (s *search) reach(ctx context.Context) (*layout.Item, error) {
	started := time.Now()
	timeLeft := func() time.Duration { return max(0, s.delivery.Timeout-time.Since(started)) }
	isReady, err := s.awaitMenu(ctx, timeLeft)
	if err != nil {
		return nil, err
	}
	retries := 0
	for isReady {
		wasShown := len(s.goal.shownIn(s.scene)) > 0
		words := s.scene.Words()
		item, err := s.attempt(ctx)
		if err != nil || item != nil {
			return item, err
		}
		hasFoundMenu := s.hasMoved || s.hasOtherControls && wasShown
		switch {
		case hasFoundMenu && s.mayRetry(wasShown, retries):
			retries++
		case hasFoundMenu:
			return nil, s.notReached()
		default:
			isReady, err = s.awaitOtherWords(ctx, words, timeLeft)
			if err != nil {
				return nil, err
			}
		}
	}
	found, advice := s.explainNoMenu()
	return nil, s.timedOut("a selection that can move to "+fault.Quote(s.goal.Text), found, advice, started)
}

// awaitOtherWords reports whether the screen's text changes while there is time left for another attempt.
func (s *search) awaitOtherWords(ctx context.Context, words string, timeLeft func() time.Duration) (bool, error) {
	hasChanged, err := s.await(ctx, timeLeft(), func(now *layout.Scene) bool { return now.Words() != words })
	return hasChanged && timeLeft() > 0 && s.view.Exit == nil, err
}

// mayRetry reports whether the label has appeared during a search that has failed.
func (s *search) mayRetry(wasShown bool, retries int) bool {
	return !wasShown && len(s.goal.shownIn(s.scene)) > 0 && retries < maxRetries
}

// awaitMenu waits until keys are worth trying: the program takes single keys, and shows the label or some menu.
func (s *search) awaitMenu(ctx context.Context, timeLeft func() time.Duration) (bool, error) {
	takesKeys := session.Condition{Awaited: "a menu", Check: func(session.View) (session.Verdict, error) {
		return session.Verdict{Met: !s.session.Mode().LineMode, Recheck: 5 * time.Millisecond}, nil
	}}
	outcome, err := s.session.Until(ctx, takesKeys, timeLeft())
	if err != nil {
		return false, err
	}
	s.update(outcome.View)
	if !outcome.Met || outcome.Exit != nil {
		return false, nil
	}
	showsMenu, err := s.await(ctx, min(drawingTime, timeLeft()), func(now *layout.Scene) bool {
		return len(s.goal.shownIn(now)) > 0 || now.SeemsToHaveMenu()
	})
	return s.view.Exit == nil && (showsMenu || timeLeft() > 0), err
}

// attempt tries each way to the goal on the present screen, the least intrusive first.
func (s *search) attempt(ctx context.Context) (*layout.Item, error) {
	if err := s.settle(ctx); err != nil {
		return nil, err
	}
	if err := s.refresh(); err != nil {
		return nil, err
	}
	s.list = &walk{search: s}
	s.hasEdited = false
	s.hasToured = false
	shown := s.goal.shownIn(s.scene)
	first := s.scene
	ways := s.waysTo(shown)
	if s.wantsBox {
		ways = slices.Insert(ways, 0, s.reachFramedBox)
	}
	for _, try := range ways {
		if s.hasOpenedList(first) {
			break
		}
		item, err := try(ctx, s.remainingCandidates(shown))
		if err != nil {
			return nil, err
		}
		if item != nil {
			return s.verify(ctx, item)
		}
	}
	return nil, nil
}

// way tries some keys. It returns the goal's item with the mark on it, or else takes the keys back and returns nil.
type way func(ctx context.Context, shown []*layout.Item) (*layout.Item, error)

// waysTo returns the ways in the order in which to try them.
func (s *search) waysTo(shown []*layout.Item) []way {
	if s.seemsButton(shown) {
		// The list beside a button is best left alone, since the button may act on its selection.
		return []way{s.leaveField, s.walkSideways, s.moveFocus, s.walkList, s.takeOnlyControl, s.click}
	}
	return []way{s.leaveField, s.walkList, s.takeOnlyItem, s.walkSideways, s.moveFocus, s.takeOnlyControl, s.click}
}

// hasOpenedList reports whether an arrow key has opened a list, such as a drop-down menu. Enter would go to that list
// now, wherever else the label may get a mark.
func (s *search) hasOpenedList(first *layout.Scene) bool {
	wasShown := func(item *layout.Item) bool { return first.Find(item.Segment) != nil }
	isShown := func(item *layout.Item) bool { return s.scene.Find(item.Segment) != nil }
	return !slices.ContainsFunc(s.list.visited, wasShown) && slices.ContainsFunc(s.list.visited, isShown)
}

// remainingCandidates returns the places with the label that may belong to another control than the list. It leaves
// out the items that the list's mark has passed, and a preview, which changes with the list's selection.
func (s *search) remainingCandidates(shown []*layout.Item) []*layout.Item {
	return slices.DeleteFunc(s.goal.shownIn(s.scene), func(item *layout.Item) bool {
		isPassed := slices.ContainsFunc(s.list.passed, item.Includes)
		isPreview := !slices.ContainsFunc(shown, item.Includes) && s.scene.BoxOf(item).State() == layout.Unknown
		return isPassed || isPreview || s.scene.IsCaption(item)
	})
}

func (s *search) walkList(ctx context.Context, shown []*layout.Item) (*layout.Item, error) {
	return s.list.run(ctx, s.firstArrow(shown))
}

func (s *search) firstArrow(shown []*layout.Item) key {
	if len(shown) > 0 && s.scene.SeemsUpwards(shown[0]) {
		return up
	}
	return down
}

// walkSideways searches a row of items, or a grid.
func (s *search) walkSideways(ctx context.Context, shown []*layout.Item) (*layout.Item, error) {
	isInRow := slices.ContainsFunc(shown, s.scene.HasPeers)
	hasOnlyButtons := !s.hasMoved && s.scene.SeemsToHaveButtons()
	if !isInRow && !hasOnlyButtons && !s.mayBeWordOfRow() {
		return nil, nil
	}
	w := &walk{search: s, isSideways: true, keepsToLabelRow: isInRow}
	return w.run(ctx, right)
}

// mayBeWordOfRow reports whether the label is in a row of words, of which the list's mark has covered only some.
func (s *search) mayBeWordOfRow() bool {
	return slices.ContainsFunc(s.list.visited, func(item *layout.Item) bool {
		return item.IsPartlyHighlighted && s.goal.Fit(item) == layout.Fragment
	})
}

// takeOnlyItem accepts the one item of a list, such as a filter leaves, without trying keys that lead out of it.
func (s *search) takeOnlyItem(ctx context.Context, shown []*layout.Item) (*layout.Item, error) {
	hasOthers := slices.ContainsFunc(shown, s.scene.IsButtonLike) || slices.ContainsFunc(shown, s.scene.HasSiblings)
	if len(s.scene.Carets()) == 0 || hasOthers {
		return nil, nil
	}
	return s.takeOnlyControl(ctx, shown)
}

// takeOnlyControl accepts a label that looks marked, if no key has moved or changed anything.
func (s *search) takeOnlyControl(_ context.Context, shown []*layout.Item) (*layout.Item, error) {
	return s.onlyControl(shown), nil
}

func (s *search) onlyControl(shown []*layout.Item) *layout.Item {
	if s.hasMoved || s.hasEdited || s.hasOtherControls {
		return nil
	}
	barred := s.scene.OnlyBarredItem()
	var marked []*layout.Item
	for _, item := range shown {
		phrase := s.scene.PhraseAt(item.Segment)
		isMarked := s.scene.StandsAlone(phrase) || barred != nil && barred.Includes(phrase)
		if isMarked && !slices.ContainsFunc(marked, phrase.Includes) {
			marked = append(marked, phrase)
		}
	}
	if best := s.goal.Best(marked); len(best) == 1 {
		return best[0]
	}
	return nil
}

// verify returns the item if the mark stays on it. A key that has shown no effect may only have been slow.
func (s *search) verify(ctx context.Context, item *layout.Item) (*layout.Item, error) {
	if s.isActivated {
		return item, nil
	}
	var limit time.Duration
	if s.unanswered && s.lateReactions > 0 {
		limit = reactionLimit
	}
	before := s.scene
	hasLeft, err := s.await(ctx, limit, func(now *layout.Scene) bool { return now.HasLostMark(item, before) })
	if err != nil || !hasLeft {
		return s.scene.Refind(item), err
	}
	const message = "the selection was on %s, but has moved on by itself, so nothing was confirmed"
	return nil, s.view.Failure(fault.AssertionFailed, message, fault.Quote(item.Name)).
		Suggest("Wait until the list has stopped changing.")
}
