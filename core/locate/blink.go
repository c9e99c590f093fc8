package locate

import (
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/session"
)

// judgement decides an assertion from a locator's matches.
type judgement func(session.View, []Match) (session.Finding, error)

// dependsOnBlink reports whether a finding would be the opposite if the screen had a caret that has blinked off.
func dependsOnBlink(finding session.Finding, view session.View, l Locator, judge judgement) bool {
	if finding.Undecided || view.Cursor.Visible || !l.IsViewportOnly() {
		return false
	}
	s := newSearch(view.Frame)
	s.detect = element.DetectAssumingCaret
	matches, err := s.find(&l, nil)
	if err != nil {
		return false
	}
	other, err := judge(view, matches)
	return err == nil && !other.Undecided && other.Holds != finding.Holds
}
