package locate

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

// Only waits until a locator has a match, and fails if it then has more than one. It returns the match with the view
// that it was found in.
func Only(ctx context.Context, s *session.Session, l Locator, timeout time.Duration) (Match, session.View, error) {
	var only Match
	check := func(view session.View) (session.Verdict, error) {
		matches, err := l.Find(view.Frame)
		switch {
		case err != nil:
			return session.Verdict{}, err
		case len(matches) == 0:
			return session.Verdict{Found: "There is " + describe(view, l, matches)}, nil
		case len(matches) > 1:
			return session.Verdict{}, notOneMatch(fault.AmbiguousMatch, view, l, matches).
				Suggest("Narrow it by a style, a region or another locator, or choose one with nth.")
		}
		only = matches[0]
		return session.Verdict{Met: true}, nil
	}
	outcome, err := s.Wait(ctx, session.Condition{Awaited: l.String(), Check: check}, timeout)
	return only, outcome.View, err
}

// OnlyIn returns the match of a locator in one view. With none or several, it fails as an assertion does.
func OnlyIn(view session.View, l Locator) (Match, error) {
	matches, err := l.Find(view.Frame)
	if err != nil {
		return Match{}, err
	}
	if len(matches) != 1 {
		return Match{}, notOneMatch(fault.AssertionFailed, view, l, matches)
	}
	return matches[0], nil
}

func notOneMatch(code fault.Code, view session.View, l Locator, matches []Match) *fault.Error {
	found := describe(view, l, matches)
	return view.Failure(code, "%s must have one match, but has %s", l, found).With("count", len(matches))
}
