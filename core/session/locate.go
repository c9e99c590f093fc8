package session

import (
	"context"
	"fmt"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Only waits until a locator has a match, and fails if it then has more than one.
func (s *Session) Only(ctx context.Context, locator screen.Locator, timeout time.Duration) (Outcome, error) {
	check := func(view View) (Verdict, error) {
		matches, err := view.Locate(locator)
		if err != nil {
			return Verdict{}, err
		}
		if len(matches) == 1 {
			return Verdict{Met: true, Match: &matches[0]}, nil
		}
		found := describeMatches(view, locator, matches)
		if len(matches) == 0 {
			return Verdict{Found: "There is " + found}, nil
		}
		return Verdict{}, view.Failure(fault.AmbiguousMatch, "%s must have one match, but has %s", locator, found).
			Suggest("Narrow it by a style or a region, or choose one with nth.").
			With("count", len(matches))
	}
	return s.Wait(ctx, Condition{Awaited: locator.String(), Check: check}, timeout)
}

// IsShown claims that a locator has at least one match.
func IsShown(locator screen.Locator) Assertion {
	return aboutMatches(locator, "be shown", func(_ View, matches []screen.Match) (Finding, error) {
		return Finding{Holds: len(matches) > 0}, nil
	})
}

// HasCount claims a number of matches.
func HasCount(locator screen.Locator, count int) Assertion {
	predicate := fmt.Sprintf("have a count of %d", count)
	return aboutMatches(locator, predicate, func(_ View, matches []screen.Match) (Finding, error) {
		return Finding{Holds: len(matches) == count}, nil
	})
}

// HasStyle claims a style for a locator's only match.
func HasStyle(locator screen.Locator, style screen.StyleFilter) Assertion {
	return aboutOnlyMatch(locator, "have the style "+style.String(), func(view View, match screen.Match) (bool, error) {
		return view.HasStyle(match, style), nil
	})
}

// Contains claims that a locator's only match contains a text or pattern.
func Contains(locator screen.Locator, pattern *screen.Pattern) Assertion {
	return aboutOnlyMatch(locator, "contain "+pattern.String(), func(_ View, match screen.Match) (bool, error) {
		return pattern.Matches(match.Text)
	})
}

// aboutOnlyMatch makes an assertion that is undecided unless the locator has exactly one match.
func aboutOnlyMatch(locator screen.Locator, predicate string, test func(View, screen.Match) (bool, error)) Assertion {
	judge := func(view View, matches []screen.Match) (Finding, error) {
		if len(matches) != 1 {
			return Finding{Undecided: true}, nil
		}
		holds, err := test(view, matches[0])
		return Finding{Holds: holds}, err
	}
	return aboutMatches(locator, predicate+" in its only match", judge)
}

// matchJudge decides an assertion from a locator's matches. It need not say what was found.
type matchJudge func(View, []screen.Match) (Finding, error)

func aboutMatches(locator screen.Locator, predicate string, judge matchJudge) Assertion {
	check := func(view View) (Finding, error) {
		matches, err := view.Locate(locator)
		if err != nil {
			return Finding{}, err
		}
		finding, err := judge(view, matches)
		finding.Found = describeMatches(view, locator, matches)
		return finding, err
	}
	return Assertion{Subject: locator.String(), Predicate: predicate, Check: check}
}

// describeMatches says what a locator has matched. For no match, it shows where the text is without the locator's
// other conditions, which is usually the explanation.
func describeMatches(view View, locator screen.Locator, matches []screen.Match) string {
	shown := view.Redacted()
	switch len(matches) {
	case 0:
		if elsewhere := matchesOfTextAlone(view, locator); len(elsewhere) > 0 {
			return "no match. The text alone is at" + shown.DescribeMatches(elsewhere)
		}
		return "no match"
	case 1:
		return "1 match" + shown.DescribeMatches(matches)
	default:
		return fmt.Sprintf("%d matches%s", len(matches), shown.DescribeMatches(matches))
	}
}

// matchesOfTextAlone returns nil for a locator that has no text, or nothing besides its text.
func matchesOfTextAlone(view View, locator screen.Locator) []screen.Match {
	root := locator
	for root.Of != nil {
		root = *root.Of
	}
	textAlone := screen.Locator{Pattern: root.Pattern}
	if root.Pattern == nil || locator == textAlone {
		return nil
	}
	matches, _ := view.FindAll(root.Pattern) // The locator has just made this search without an error.
	return matches
}
