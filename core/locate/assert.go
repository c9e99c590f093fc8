package locate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// IsShown claims that a locator has at least one match.
func IsShown(l Locator) session.Assertion {
	return aboutMatches(l, "be shown", func(_ session.View, matches []Match) (session.Finding, error) {
		return session.Finding{Holds: len(matches) > 0}, nil
	})
}

// HasCount claims a number of matches.
func HasCount(l Locator, count int) session.Assertion {
	predicate := fmt.Sprintf("have a count of %d", count)
	return aboutMatches(l, predicate, func(_ session.View, matches []Match) (session.Finding, error) {
		return session.Finding{Holds: len(matches) == count}, nil
	})
}

// HasTexts claims the whole text of each match, in order.
func HasTexts(l Locator, texts []string) session.Assertion {
	judge := func(view session.View, matches []Match) (session.Finding, error) {
		hasText := func(match Match, text string) bool { return hasWholeText(view.Frame, match, text) }
		return session.Finding{Holds: slices.EqualFunc(matches, texts, hasText)}, nil
	}
	return aboutMatches(l, fmt.Sprintf("have the texts %q", texts), judge)
}

// HasStyle claims a style for all of a locator's only match.
func HasStyle(l Locator, style screen.StyleFilter) session.Assertion {
	return aboutOnlyMatch(l, "have the style "+style.String(), func(s *search, match Match) (session.Finding, error) {
		holds := s.frame.HasStyle(match.Match, style)
		return session.Finding{Holds: holds, Found: explainRounding(s.frame, style, match)}, nil
	})
}

// Contains claims that a text or pattern is in what a locator's only match shows.
func Contains(l Locator, pattern *screen.Pattern) session.Assertion {
	return aboutOnlyMatch(l, "contain "+pattern.String(), func(s *search, match Match) (session.Finding, error) {
		holds, err := showsText(s.frame, match, pattern)
		return session.Finding{Holds: holds}, err
	})
}

// HasText claims the whole text of a locator's only match.
func HasText(l Locator, text string) session.Assertion {
	return aboutOnlyMatch(l, "have the text "+fault.Quote(text), func(s *search, match Match) (session.Finding, error) {
		return session.Finding{Holds: hasWholeText(s.frame, match, text)}, nil
	})
}

// HasValue claims the whole value of an element.
func HasValue(l Locator, value string) session.Assertion {
	return aboutValue(l, "have the value "+fault.Quote(value), func(actual string) (bool, error) {
		return actual == value, nil
	})
}

// ValueMatches claims that the value of an element contains a pattern.
func ValueMatches(l Locator, pattern *screen.Pattern) session.Assertion {
	return aboutValue(l, "have a value that matches "+pattern.String(), pattern.Matches)
}

// rolesWithValue are those whose value may be empty. An element of another role has a value only if it says so.
var rolesWithValue = []string{"textbox", "combobox"}

func aboutValue(l Locator, predicate string, test func(value string) (bool, error)) session.Assertion {
	return aboutElement(l, predicate, func(_ *search, e *element.Element) (session.Finding, error) {
		if e.Value == "" && !slices.Contains(rolesWithValue, e.Role) {
			return undecided("This " + e.Role + " has no value."), nil
		}
		holds, err := test(e.Value)
		if e.Value == "" {
			return session.Finding{Holds: holds, Found: "Its value is empty. A placeholder is no value."}, err
		}
		return session.Finding{Holds: holds}, err
	})
}

// rolesWithState lists the roles that a state means something for, where that is not all of them.
var rolesWithState = map[State][]string{
	Checked:  {"checkbox", "radio"},
	Selected: {"option", "tab"},
}

// HasState claims that an element has a state, or that it lacks it. Detection gives false for what it cannot see,
// so neither holds where false may mean no more than that.
func HasState(l Locator, state State, wanted bool) session.Assertion {
	return aboutElement(l, "be "+state.adjective(wanted), func(s *search, e *element.Element) (session.Finding, error) {
		roles, isForSomeRoles := rolesWithState[state]
		isFocused := func(other Match) bool { return other.Element.Focused }
		switch {
		case state.of(e):
			return session.Finding{Holds: wanted}, nil
		case state == Checked && s.isInTickedList(e):
			return session.Finding{Holds: endsInTick(e) == wanted}, nil
		case isForSomeRoles && !slices.Contains(roles, e.Role):
			return undecided(fmt.Sprintf("This %s cannot be %s.", e.Role, state)), nil
		case state == Focused && !slices.ContainsFunc(s.elements(), isFocused):
			return undecided("No element was seen to have the focus. Check a style or the cursor instead."), nil
		default:
			return session.Finding{Holds: !wanted}, nil
		}
	})
}

// isInTickedList reports whether an element is an option of a list that draws no boxes, but a tick after some item.
func (s *search) isInTickedList(e *element.Element) bool {
	return e.Role == "option" && slices.ContainsFunc(s.elements(), func(other Match) bool {
		return other.Element.Parent == e.Parent && endsInTick(other.Element)
	})
}

func endsInTick(e *element.Element) bool {
	return strings.HasSuffix(e.Label, " ✔") || strings.HasSuffix(e.Label, " ✓")
}

func undecided(reason string) session.Finding { return session.Finding{Undecided: true, Found: reason} }

// aboutElement makes an assertion about the element that a locator's only match is, or lies in.
func aboutElement(
	l Locator, predicate string, judge func(*search, *element.Element) (session.Finding, error),
) session.Assertion {
	return aboutOnlyMatch(l, predicate, func(s *search, match Match) (session.Finding, error) {
		found := s.elementAt(match)
		if found == nil {
			return undecided("It is in no detected control. Check its text or its style instead."), nil
		}
		finding, err := judge(s, found)
		if match.Element == nil && finding.Found == "" {
			finding.Found = "It is in the " + found.String() + "."
		}
		return finding, err
	})
}

// aboutOnlyMatch makes an assertion that is undecided unless the locator has exactly one match.
func aboutOnlyMatch(
	l Locator, predicate string, judge func(*search, Match) (session.Finding, error),
) session.Assertion {
	judgeOnly := func(view session.View, matches []Match) (session.Finding, error) {
		if len(matches) != 1 {
			return session.Finding{Undecided: true}, nil
		}
		return judge(newSearch(view.Frame), matches[0])
	}
	return aboutMatches(l, predicate+" in its only match", judgeOnly)
}

// aboutMatches makes an assertion that a judge decides from the matches. What the judge says follows their list.
func aboutMatches(l Locator, predicate string, judge judgement) session.Assertion {
	check := func(view session.View) (session.Finding, error) {
		matches, err := l.Find(view.Frame)
		if err != nil {
			return session.Finding{}, err
		}
		finding, err := judge(view, matches)
		remark := finding.Found
		if dependsOnBlink(finding, view, l, judge) {
			finding.MustLast = element.BlinkTime
			remark = fmt.Sprintf("A text box may be hidden while its caret blinks, which takes %d ms to rule out.",
				element.BlinkTime.Milliseconds())
		}
		finding.Found = describe(view, l, matches)
		if remark != "" {
			finding.Found += "\n" + remark
		}
		return finding, err
	}
	return session.Assertion{Subject: l.String(), Predicate: predicate, Check: check}
}
