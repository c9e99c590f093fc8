package tuitest

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/testrun"
)

// Subject is a [*Terminal] or a [Locator]. A is the type that has its assertions.
type Subject[A any] interface {
	assertions(t testing.TB, options Option) A
}

// Expect returns the [TerminalAssertions] of a terminal, or the [LocatorAssertions] of a locator. Each of them retries
// until it holds, and ends the test t when the timeout has passed or the program has ended. The options are
// [WithTimeout] and [WithScrollback].
func Expect[A any](t testing.TB, subject Subject[A], options ...Option) A {
	return subject.assertions(t, join(options...))
}

// assertion is what both kinds of assertions have.
type assertion struct {
	term *Terminal
	// options include the locator, if there is one.
	options   Option
	isNegated bool
}

func (a assertion) claim(claim ...Option) {
	a.term.tb.Helper()
	must[any](a.term, "expect", collect(claim...), a.options, set("not", a.isNegated))
}

func (a assertion) matchSnapshot(options []Option) {
	t := a.term.tb
	t.Helper()
	if a.isNegated {
		t.Fatal("ToMatchSnapshot cannot follow Not, since nearly any screen would pass")
	}
	all := collect(a.options, join(options...))
	path, _ := all["path"].(string)
	name, _ := all["name"].(string)
	path, err := testrun.SnapshotPath(testOf(t).snapshots, path, name)
	a.term.check(err)
	all["path"] = path
	all["update_with"] = "go test -tuitest.update"
	delete(all, "name")
	if updatesSnapshots() {
		all["update"] = "all"
	}
	result := must[*api.SnapshotResult](a.term, "snapshot", all)
	if result.Status != testrun.Matched {
		t.Logf("%s: %s", result.Status, result.Path)
	}
}
