package session

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Assertion is a claim about a session. In a message it reads "expected Subject to Predicate".
type Assertion struct {
	Subject   string
	Predicate string
	// Scrollback is how many rows of history Check is shown.
	Scrollback int
	Check      func(View) (Finding, error)
}

// Expected completes the word "expected" in a message.
func (a Assertion) Expected(negated bool) string {
	if negated {
		return a.Subject + " not to " + a.Predicate
	}
	return a.Subject + " to " + a.Predicate
}

// Finding is the result of checking an assertion once.
type Finding struct {
	Holds bool
	// Undecided says that neither the claim nor its negation holds yet.
	Undecided bool
	// MustLast is how long the finding must stay the same before it counts, while the program runs.
	MustLast time.Duration
	// Found says what there is.
	Found string
}

// Expect retries an assertion, or its negation, until it holds. It gives up at the timeout, or when the program has
// ended.
func (s *Session) Expect(
	ctx context.Context, assertion Assertion, negated bool, timeout time.Duration,
) (Outcome, error) {
	expected := assertion.Expected(negated)
	var metSince time.Time
	check := func(view View) (Verdict, error) {
		finding, err := assertion.Check(view)
		if err != nil || finding.Undecided || finding.Holds == negated {
			metSince = time.Time{}
			return Verdict{Found: finding.Found}, err
		}
		if metSince.IsZero() {
			metSince = time.Now()
		}
		left := finding.MustLast - time.Since(metSince)
		if left > 0 && view.Exit == nil {
			return Verdict{Found: finding.Found, Recheck: left}, nil
		}
		return Verdict{Met: true, Found: finding.Found}, nil
	}
	outcome, err := s.Until(ctx, Condition{Awaited: expected, Scrollback: assertion.Scrollback, Check: check}, timeout)
	if err != nil || outcome.Met {
		return outcome, err
	}
	return outcome, outcome.Failure(fault.AssertionFailed, "expected %s\n%s", expected, outcome.describe(timeout)).
		With("expected", expected).
		With("found", outcome.Found)
}

// describe says when an assertion was given up, and what there was then.
func (o Outcome) describe(timeout time.Duration) string {
	switch {
	case o.Exit == nil:
		return fmt.Sprintf("After %d ms: %s", timeout.Milliseconds(), o.Found)
	case o.Found == "it "+o.Exit.String():
		return "But " + o.Found
	default:
		return fmt.Sprintf("After the program %v: %s", o.Exit, o.Found)
	}
}

// CursorFilter is a claim about the cursor. A field that is left out may have any value.
type CursorFilter struct {
	// Row is the cursor's row, counted from 0 at the top of the screen.
	Row *int `json:"row"`
	// Col is the cursor's column, counted from 0 at the left of the screen.
	Col *int `json:"col"`
	// Visible says whether the program shows the cursor.
	Visible *bool `json:"visible"`
	// Shape is the shape that the program has given the cursor.
	Shape *string `json:"shape" enum:"block,underline,bar"`
}

// String describes the cursor as the filter wants it, as in "in row 2, hidden".
func (f CursorFilter) String() string {
	var parts []string
	if f.Row != nil {
		parts = append(parts, fmt.Sprintf("in row %d", *f.Row))
	}
	if f.Col != nil {
		parts = append(parts, fmt.Sprintf("in col %d", *f.Col))
	}
	switch {
	case f.Visible == nil:
	case *f.Visible:
		parts = append(parts, "visible")
	default:
		parts = append(parts, "hidden")
	}
	if f.Shape != nil {
		parts = append(parts, "shaped as "+fault.Quote(*f.Shape))
	}
	return strings.Join(parts, ", ")
}

func allows[T comparable](wanted *T, actual T) bool { return wanted == nil || *wanted == actual }

// HasCursor claims the cursor's place, visibility or shape.
func HasCursor(wanted CursorFilter) Assertion {
	check := func(view View) (Finding, error) {
		cursor := view.Cursor
		isInPlace := allows(wanted.Row, cursor.Row) && allows(wanted.Col, cursor.Col)
		actual := CursorFilter{Row: &cursor.Row, Col: &cursor.Col, Visible: &cursor.Visible}
		holds := isInPlace && allows(wanted.Visible, cursor.Visible)
		if wanted.Shape != nil {
			if view.CursorShape == "" {
				return Finding{}, fault.New(fault.Validation, "only the emulator xterm follows the cursor's shape")
			}
			actual.Shape = &view.CursorShape
			holds = holds && *wanted.Shape == view.CursorShape
		}
		return Finding{Holds: holds, Found: "it is " + actual.String()}, nil
	}
	return Assertion{Subject: "the cursor", Predicate: "be " + wanted.String(), Check: check}
}

// HasTitle claims the whole title.
func HasTitle(title string) Assertion {
	check := func(view View) (Finding, error) {
		return Finding{Holds: view.Title == title, Found: "it is " + fault.Quote(view.Title)}, nil
	}
	return Assertion{Subject: "the title", Predicate: "be " + fault.Quote(title), Check: check}
}

// TitleMatches claims that the title contains a pattern.
func TitleMatches(pattern *screen.Pattern) Assertion {
	check := func(view View) (Finding, error) {
		holds, err := pattern.Matches(view.Title)
		return Finding{Holds: holds, Found: "it is " + fault.Quote(view.Title)}, err
	}
	return Assertion{Subject: "the title", Predicate: "match " + pattern.String(), Check: check}
}

// HasExitCode claims how the program ends. Its negation too needs the program to have ended in a known way.
func HasExitCode(code int) Assertion {
	check := func(view View) (Finding, error) {
		if view.Exit == nil {
			return Finding{Undecided: true, Found: "it is still running"}, nil
		}
		holds := view.Exit.Code != nil && *view.Exit.Code == code
		isUnknown := view.Exit.Code == nil && view.Exit.Signal == nil
		return Finding{Holds: holds, Undecided: isUnknown, Found: "it " + view.Exit.String()}, nil
	}
	return Assertion{Subject: "the program", Predicate: fmt.Sprintf("exit with code %d", code), Check: check}
}

// IsRunning claims that the program has not ended. For one that is stopped, neither that nor its negation holds.
func IsRunning() Assertion {
	check := func(view View) (Finding, error) {
		switch {
		case view.Exit != nil:
			return Finding{Found: "it " + view.Exit.String()}, nil
		case view.Stopped:
			return Finding{Undecided: true, Found: "it is stopped"}, nil
		default:
			return Finding{Holds: true, Found: "it is still running"}, nil
		}
	}
	return Assertion{Subject: "the program", Predicate: "be running", Check: check}
}
