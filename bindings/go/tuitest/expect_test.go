//go:build unix

package tuitest_test

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/tuiharness/tuiharness/bindings/go/tuitest"
)

// holds checks a claim, and that its opposite fails.
func holds[A interface{ Not() A }](t *testing.T, subject tuitest.Subject[A], claim func(A), options ...tuitest.Option) {
	t.Helper()
	claim(tuitest.Expect(t, subject, options...))
	opposite := func(t testing.TB) { claim(tuitest.Expect(t, subject, append(options, atOnce)...).Not()) }
	fails(t, opposite, "expected ", " not to ")
}

type (
	onTerminal = tuitest.TerminalAssertions
	onLocator  = tuitest.LocatorAssertions
)

func TestClaimsAboutATerminal(t *testing.T) {
	t.Parallel()
	term := script(t, `printf 'gone\n\n\n\033]2;Notes\007\033[5 q\033[1;38;5;212mSaved\033[m'; read -r line; exit 3`,
		tuitest.WithSize(20, 2))
	holds(t, term, func(a onTerminal) { a.ToShow("Saved", tuitest.Bold(true), tuitest.FG("212")) })
	holds(t, term, func(a onTerminal) { a.ToShow("gone") }, tuitest.WithScrollback(100))
	holds(t, term, func(a onTerminal) { a.ToHaveCursor(1, 5) })
	holds(t, term, func(a onTerminal) { a.ToHaveCursorShape("bar") })
	holds(t, term, func(a onTerminal) { a.ToHaveTitle("Notes") })
	holds(t, term, func(a onTerminal) { a.ToHaveTitle(regexp.MustCompile("^No")) })
	holds(t, term, onTerminal.ToShowCursor)
	holds(t, term, onTerminal.ToBeRunning)
	tuitest.Expect(t, term).Not().ToShow("gone")
	tuitest.Expect(t, term).Not().ToShow("Saved", tuitest.Bold(false))
	term.Press("enter")
	holds(t, term, func(a onTerminal) { a.ToHaveExitCode(3) })
}

func TestLocatorsNarrowAndCombine(t *testing.T) {
	t.Parallel()
	term := script(t, `printf 'cpu  10  \033[31m20\033[m\nmem  30  40\nend'; cat`)
	term.WaitFor("end")
	numbers := term.GetByText(regexp.MustCompile(`\d+`))
	rows := term.GetByText(regexp.MustCompile(`^.+$`))
	cpu := term.GetByText("cpu", tuitest.Exact())
	red := term.GetByStyle(tuitest.FG("red"))
	for _, test := range []struct {
		locator tuitest.Locator
		want    []string
	}{
		{numbers, []string{"10", "20", "30", "40"}},
		{numbers.First().Or(numbers.Last()), []string{"10", "40"}},
		{numbers.And(red), []string{"20"}},
		{numbers.Filter(tuitest.RightOf(cpu), tuitest.HasNotText("2")), []string{"10"}},
		{numbers.Filter(tuitest.HasNotText("1"), tuitest.HasNotText("2")), []string{"30", "40"}},
		{numbers.Filter(tuitest.InRegion(tuitest.Region{Row: 1})).Nth(1), []string{"40"}},
		{rows.Filter(tuitest.HasText("mem")).GetByText(regexp.MustCompile(`\d+`)), []string{"30", "40"}},
		{rows.Filter(tuitest.Has(cpu)).GetByStyle(tuitest.FG("red")), []string{"20"}},
	} {
		holds(t, test.locator, func(a onLocator) { a.ToHaveTexts(test.want...) })
		if count := test.locator.Count(); count != len(test.want) {
			t.Errorf("the count for %q is %d", test.want, count)
		}
	}
	holds(t, red, onLocator.ToBeShown)
	holds(t, red, func(a onLocator) { a.ToHaveText("20") })
	holds(t, red, func(a onLocator) { a.ToHaveTextStyle(tuitest.FG("red")) })
	holds(t, numbers, func(a onLocator) { a.ToHaveCount(4) })
	if match := red.Match(); match.Row != 0 || match.Col != 9 {
		t.Errorf("the match is %+v", match)
	}

	foreign := tuitest.Spawn(t, "cat").GetByText("x")
	fails(t, func(t testing.TB) { tuitest.Expect(t, red.And(foreign)).Not().ToBeShown() }, "not one of this terminal")
}

func needDialog(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("dialog"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("dialog is not installed")
	}
}

func spawnDialog(t *testing.T, args ...string) *tuitest.Terminal {
	t.Helper()
	needDialog(t)
	return tuitest.Spawn(t, "dialog", tuitest.WithArgs(args...), patient)
}

func TestClaimsAboutElements(t *testing.T) {
	t.Parallel()
	term := spawnDialog(t, "--title", "Order", "--checklist", "With", "12", "40", "2",
		"a", "Milk", "on", "b", "Sugar", "off")
	dialog := term.GetByRole("dialog", tuitest.ExactLabel("Order"))
	milk := dialog.GetByRole("checkbox", tuitest.Label("Milk"))
	holds(t, dialog, func(a onLocator) { a.ToContainText("Sugar") })
	holds(t, milk, onLocator.ToBeChecked)
	holds(t, milk, onLocator.ToBeFocused)
	holds(t, milk, onLocator.ToBeEnabled)
	tuitest.Expect(t, dialog.GetByRole("checkbox", tuitest.Checked(false))).ToContainText("Sugar")
	if element := milk.Element(); element.Role != "checkbox" || len(term.Detect()) < 3 {
		t.Errorf("the element is %+v, of %v", element, term.Detect())
	}

	term = spawnDialog(t, "--inputbox", "Name", "8", "40", "Ada")
	holds(t, term.GetByRole("textbox"), func(a onLocator) { a.ToHaveValue("Ada") })
	term = spawnDialog(t, "--menu", "Drink", "12", "40", "2", "a", "Tea", "b", "Coffee")
	holds(t, term.GetByRole("option", tuitest.Label("Tea")), onLocator.ToBeSelected)
}
