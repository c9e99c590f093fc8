package testrun

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

// These bound the rows of history that a report shows around the line by which a crash was recognised. Node prints its
// message before that line, and Go in it or after it.
const (
	rowsBeforeCrash = 4
	rowsAfterCrash  = 10
)

// maxCrashRows bounds the history in which the start of a crash's report is looked for.
const maxCrashRows = 2000

// CrashGuard keeps a claim that something is absent from passing only because the program has crashed. Its zero value
// is ready, and it may be used from several goroutines.
type CrashGuard struct {
	// seen is the latest view that the test has read, or on which it has found what it was waiting for.
	seen atomic.Pointer[session.View]
}

// Saw notes a view that the test has been given. A crash that shows in it is no surprise to the test.
func (g *CrashGuard) Saw(view session.View) { g.seen.Store(&view) }

// Check returns the failure of an assertion that has held on a view, if the program has crashed without the test
// having seen it. expected is the assertion's own description.
func (g *CrashGuard) Check(s *session.Session, view session.View, expected string) error {
	var seen session.View
	if latest := g.seen.Load(); latest != nil {
		seen = *latest
	}
	if view.Exit == nil || seen.Exit != nil {
		return nil
	}
	withNewHistory, err := s.View(min(view.ScrolledSince(seen), maxCrashRows))
	if err != nil || !hasCrashed(withNewHistory, seen.Frame) {
		return err
	}
	found := "the program has crashed, and " + view.Exit.String()
	return view.Failure(fault.AssertionFailed, "expected %s\nBut %s", expected, found).
		Suggest("If the test expects this end, first assert the exit code, or that the program is not running.").
		With("expected", expected).
		With("found", found)
}

// hasCrashed judges a program that has ended. earlier is a frame from while it ran, or nil.
func hasCrashed(ended session.View, earlier *screen.Frame) bool {
	switch {
	case trial.IsFault(*ended.Exit):
		return true
	case trial.FindCrash(ended.Frame) == "":
		return false
	case earlier == nil:
		return ended.Exit.Failed() // A program that prints a log and exits with 0 may only be quoting a crash.
	default:
		return trial.FindCrash(earlier) == ""
	}
}

// describeCrashInHistory returns the start of a crash's report if that has scrolled off the screen, or else "".
func describeCrashInHistory(frame *screen.Frame) string {
	line := trial.FindCrash(frame)
	if line == "" {
		return ""
	}
	found := slices.IndexFunc(frame.History, func(row *screen.Row) bool { return strings.Contains(row.Text(), line) })
	if found < 0 {
		return ""
	}
	first := max(found-rowsBeforeCrash, 0)
	end := min(found+1+rowsAfterCrash, len(frame.History))
	return "The report of a crash starts above its screen:\n" + strings.Join(frame.Numbered()[first:end], "\n")
}
