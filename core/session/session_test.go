package session_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience bounds the waits for something that must happen.
const patience = 2 * time.Minute

var patiently = session.Delivery{Timeout: patience, Settle: session.Settle{Limit: patience}}

func newTerminal() term.Emulator {
	return xterm.New(term.Options{Cols: 40, Rows: 6, Theme: screen.Themes["dark"]})
}

func shell(script string) proc.Command { return proc.Command{Name: "sh", Args: []string{"-c", script}} }

// start runs a script in a session that is closed with the test. recording may be nil.
func start(t *testing.T, script string, recording *session.Recording) *session.Session {
	t.Helper()
	s, err := session.Start(shell(script), newTerminal(), recording, nil)
	must(t, err)
	t.Cleanup(func() { _, _ = s.Close(proc.Kill, 0) }) // The tests that care about its result have called it before.
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFault(t *testing.T, err error, code fault.Code, text string) {
	t.Helper()
	if failure := fault.From(err); failure.Code != code || !strings.Contains(failure.Message, text) {
		t.Errorf("got %s %q, want %s with %q", failure.Code, failure.Message, code, text)
	}
}

func literal(t *testing.T, text string) *screen.Pattern {
	t.Helper()
	pattern, err := screen.Literal(text)
	must(t, err)
	return pattern
}

func waitFor(t *testing.T, s *session.Session, text string) {
	t.Helper()
	_, err := s.Wait(t.Context(), session.Shown(literal(t, text)), patience)
	must(t, err)
}

func submit(t *testing.T, s *session.Session, text string) session.Settled {
	t.Helper()
	settled, err := s.Submit(t.Context(), text, 0, patiently)
	must(t, err)
	return settled
}

func lines(t *testing.T, s *session.Session) []string {
	t.Helper()
	view, err := s.View(0)
	must(t, err)
	return slices.DeleteFunc(view.Lines(), func(line string) bool { return line == "" })
}

func TestAnInputReturnsAfterAReactionOnAShortTimer(t *testing.T) {
	t.Parallel()
	s := start(t, `read name; sleep 0.1; echo "hello $name"; read x`, nil)
	if settled := submit(t, s, "you"); !settled.Settled {
		t.Errorf("got %+v", settled)
	}
	if got := lines(t, s); !slices.Equal(got, []string{"you", "hello you"}) {
		t.Errorf("the screen is %q", got)
	}
}

func TestAProgramThatNeverSleepsIsBusy(t *testing.T) {
	t.Parallel()
	s := start(t, `while :; do :; done`, nil)
	settled, err := s.Settle(t.Context(), session.Settle{Limit: 20 * time.Millisecond})
	if err != nil || settled != (session.Settled{Reason: session.Busy}) {
		t.Errorf("got %+v, %v", settled, err)
	}
}

func TestKeysAreNotSentAfterOneThatIsNotRead(t *testing.T) {
	t.Parallel()
	s := start(t, `stty raw; echo ready; exec sleep 600`, nil)
	waitFor(t, s, "ready")
	key, err := input.ParseKey("a")
	must(t, err)
	const brief = 10 * time.Millisecond
	briefly := session.Delivery{Timeout: brief, Settle: session.Settle{Limit: brief}}
	_, err = s.Press(t.Context(), []input.Key{key, key, key}, briefly)
	wantFault(t, err, fault.Timeout, "at key 1 of 3: the program has not read its input")
	if s.Writes() != 1 {
		t.Errorf("%d keys were sent", s.Writes())
	}
}

func TestAWaitEndsWithItsProgram(t *testing.T) {
	t.Parallel()
	s := start(t, `echo last words; exit 4`, nil)
	_, err := s.Wait(t.Context(), session.Shown(literal(t, "never")), patience)
	wantFault(t, err, fault.SessionExited, "last words")
	_, err = s.Expect(t.Context(), session.HasExitCode(4), false, patience)
	must(t, err)
	_, err = s.Expect(t.Context(), session.HasExitCode(4), true, patience)
	wantFault(t, err, fault.AssertionFailed, "expected the program not to exit with code 4")
}

func TestARestoredSessionShowsItsScreenAndTakesNoInput(t *testing.T) {
	terminal := newTerminal()
	terminal.Write([]byte("earlier"))
	s := session.Restore(terminal, 12, screen.Exit{Code: new(0)})
	_, err := s.Submit(t.Context(), "a", 0, patiently)
	wantFault(t, err, fault.SessionExited, "earlier")
	view, err := s.Close(proc.Hangup, patience)
	must(t, err)
	if view.Lines()[0] != "earlier" {
		t.Errorf("the screen is %q", view.Lines())
	}
}

// fragile is a terminal with a bug.
type fragile struct{ term.Emulator }

func (f fragile) Write(output []byte) []byte {
	if bytes.Contains(output, []byte("!")) {
		panic("a bug")
	}
	return f.Emulator.Write(output)
}

func TestAPanicFailsOnlyItsOwnSession(t *testing.T) {
	broken, err := session.Start(shell("echo !; cat"), fragile{newTerminal()}, nil, nil)
	must(t, err)
	_, err = broken.Wait(t.Context(), session.Ended(), patience)
	if failure := fault.From(err); failure.Code != fault.Internal || failure.Context["stack"] == nil {
		t.Errorf("got %+v", failure)
	}

	healthy, err := session.Start(shell("echo fine"), fragile{newTerminal()}, nil, nil)
	must(t, err)
	_, err = healthy.Wait(t.Context(), session.Ended(), patience)
	must(t, err)
	view, err := healthy.Close(proc.Hangup, 0)
	must(t, err)
	if view.Lines()[0] != "fine" {
		t.Errorf("the other session shows %q", view.Lines())
	}

	_, err = broken.Close(proc.Hangup, patience)
	wantFault(t, err, fault.Internal, "a bug")
	if isAlive(broken.Pid()) {
		t.Error("the broken session's program has survived its close")
	}
}

func isAlive(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Signal(syscall.Signal(0)) == nil
}
