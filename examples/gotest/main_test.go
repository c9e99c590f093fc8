package main

import (
	"regexp"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/bindings/go/tuitest"
)

func TestMain(m *testing.M) { tuitest.Main(m, main) }

// start runs the program with some items, and waits for its first screen.
func start(t *testing.T, items ...string) *tuitest.Terminal {
	t.Helper()
	term := tuitest.SpawnMain(t, tuitest.WithArgs(items...), tuitest.WithSize(50, 10),
		tuitest.WithTimeout(30*time.Second))
	tuitest.Expect(t, term).ToShow("q quit")
	return term
}

func TestAddingAnItem(t *testing.T) {
	t.Parallel()
	term := start(t, "Buy milk")
	tuitest.Expect(t, term).ToHaveTitle("To do")
	term.Press("a", "enter")
	tuitest.Expect(t, term).ToShow("A title is required", tuitest.FG("red"))

	term.Submit("Walk the dog")
	tuitest.Expect(t, term).Not().ToShow("required")
	tuitest.Expect(t, term).ToShow("2 left")
	tuitest.Expect(t, term).ToMatchSnapshot(tuitest.WithStyles())
}

func TestFinishingAnItem(t *testing.T) {
	t.Parallel()
	ways := map[string]func(*tuitest.Terminal){
		"with keys":      func(term *tuitest.Terminal) { term.Press("down", "space") },
		"with the mouse": func(term *tuitest.Terminal) { term.GetByText("Call Ada").Click() },
		"by its label":   func(term *tuitest.Terminal) { term.Choose("Call Ada", tuitest.WithKey("space")) },
	}
	for name, finish := range ways {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := start(t, "Buy milk", "Call Ada", "Water the plants")
			finish(term)
			tuitest.Expect(t, term.GetByStyle(tuitest.FG("cyan"))).ToContainText("[x] Call Ada")
			tuitest.Expect(t, term.GetByText("[ ]")).ToHaveCount(2)
		})
	}
}

func TestOneSessionInSteps(t *testing.T) {
	t.Parallel()
	term := start(t, "Buy milk")

	t.Run("a narrow window has no help", func(t *testing.T) {
		term.For(t).Resize(30, 10)
		tuitest.Expect(t, term).Not().ToShow("q quit")
		tuitest.Expect(t, term).ToMatchSnapshot()
	})
	t.Run("quitting prints a summary", func(t *testing.T) {
		term.For(t).Press("q")
		tuitest.Expect(t, term).ToHaveExitCode(0)
		tuitest.Expect(t, term).ToShow(regexp.MustCompile(`^1 of \d+ left\.$`))
	})
}
