package locate

import (
	"context"
	"slices"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// judgement decides an assertion from a locator's matches.
type judgement func(session.View, []Match) (session.Finding, error)

// ViewFor returns the view in which to look a locator up. That is the current one, unless a caret that has blinked
// off may hide a match there.
func ViewFor(ctx context.Context, s *session.Session, l Locator) (session.View, error) {
	return s.ViewPastBlink(ctx, element.BlinkTime, func(frame *screen.Frame) bool {
		assumed, ok := findAssumingCaret(frame, l)
		if !ok {
			return false
		}
		matches, err := l.Find(frame)
		isSamePlace := func(a, b Match) bool { return a.Row == b.Row && a.Col == b.Col }
		return err == nil && !slices.EqualFunc(matches, assumed, isSamePlace)
	})
}

// dependsOnBlink reports whether a finding would be the opposite if the screen had a caret that has blinked off.
func dependsOnBlink(finding session.Finding, view session.View, l Locator, judge judgement) bool {
	if finding.Undecided {
		return false
	}
	matches, ok := findAssumingCaret(view.Frame, l)
	if !ok {
		return false
	}
	other, err := judge(view, matches)
	return err == nil && !other.Undecided && other.Holds != finding.Holds
}

// findAssumingCaret returns the matches that a locator would have with a caret on each line that may be a text box.
// ok is false if such a caret cannot matter.
func findAssumingCaret(frame *screen.Frame, l Locator) (matches []Match, ok bool) {
	if frame.Cursor.Visible || !l.IsViewportOnly() {
		return nil, false
	}
	s := newSearch(frame)
	s.detect = element.DetectAssumingCaret
	matches, err := s.find(&l, nil)
	return matches, err == nil
}
