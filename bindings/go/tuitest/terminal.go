package tuitest

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Terminal is a running program and its screen. A method that fails ends the test.
type Terminal struct {
	// tb is the test that a failure ends. It is the owner, or one of its subtests.
	tb     testing.TB
	owner  *test
	handle int64
	// pid changes at a restart, also for the copies that For has made.
	pid *atomic.Int64
	// ending has the parameters with which the clean-up closes the terminal.
	ending params
}

// Spawn starts a program in a new terminal, and returns when it has settled. The command is looked up in PATH, and no
// shell is involved. [WithArgs], [WithDir], [WithEnv], [WithSize] and [WithTimeout] are the usual options.
//
// The program and all of its descendants end when the test does, even if the test binary is killed.
func Spawn(t testing.TB, command string, options ...Option) *Terminal {
	t.Helper()
	term := &Terminal{tb: t, owner: testOf(t), pid: new(atomic.Int64)}
	own := params{"command": command, "group": term.owner.group}
	spawned, err := invoke[*api.SpawnResult]("spawn", withOptions(own, options))
	term.check(err)
	term.handle = spawned.Session
	term.pid.Store(int64(spawned.Pid))
	// Each terminal has its own clean-up, so that it ends before a t.TempDir that was made for it is removed.
	t.Cleanup(term.cleanUp)
	return term
}

func (term *Terminal) cleanUp() {
	term.tb.Helper()
	if term.owner.hasFailed() {
		term.owner.report() // Now it can still say which programs are running.
	}
	_, err := Call[any](term, "close", term.ending)
	if err != nil && fault.From(err).Code != fault.SessionNotFound {
		term.tb.Error(explain(err))
	}
}

// For returns the same terminal for use in a subtest, so that a failure ends that subtest. Package testing does not
// let a subtest end its parent.
func (term *Terminal) For(t testing.TB) *Terminal {
	shared := *term
	shared.tb = t
	return &shared
}

// Pid returns the program's process id.
func (term *Terminal) Pid() int { return int(term.pid.Load()) }

// Close ends the program and all of its descendants before the test does, and returns how the program has ended.
func (term *Terminal) Close(options ...Option) Exit {
	term.tb.Helper()
	return *must[*api.CloseResult](term, "close", nil, options...).Exit
}

// Restart ends the program, and starts it again as it was spawned, on a blank screen. Locators stay valid.
func (term *Terminal) Restart(options ...Option) {
	term.tb.Helper()
	restarted := must[*api.SpawnResult](term, "restart", nil, options...)
	term.pid.Store(int64(restarted.Pid))
}

// Exec runs a line in a shell or a REPL, and returns when it has finished or waits for input. An exit code other than 0
// does not fail the test.
func (term *Terminal) Exec(line string, options ...Option) *Executed {
	term.tb.Helper()
	return must[*Executed](term, "exec", params{"input": line}, options...)
}

// Screen returns the screen as it is now.
func (term *Terminal) Screen(options ...Option) *Screen {
	term.tb.Helper()
	return must[api.ReadResult](term, "read", nil, options...).Screen
}

// Text returns the rows of the screen as one text, without the blank ones at the bottom.
func (term *Terminal) Text() string {
	term.tb.Helper()
	return strings.TrimRight(strings.Join(term.Screen().Lines, "\n"), "\n")
}

// Detect returns the menus, buttons and fields on the screen, each before those inside it.
func (term *Terminal) Detect() []Element {
	term.tb.Helper()
	return must[*api.DetectResult](term, "detect", nil).Elements
}

// Screenshot saves the screen to a file that ends in .png, .svg, .ansi or .txt.
func (term *Terminal) Screenshot(path string, options ...Option) *Picture {
	term.tb.Helper()
	return must[*Picture](term, "screenshot", params{"path": path}, options...)
}

// StartRecording records to an asciicast file, from the current screen on. [WithRecord] records from the start.
func (term *Terminal) StartRecording(path string) {
	term.tb.Helper()
	must[any](term, "record", params{"path": path})
}

// Mark adds a marker to the recording.
func (term *Terminal) Mark(label string) {
	term.tb.Helper()
	must[any](term, "record", params{"marker": label})
}

// StopRecording ends the recording before the program does.
func (term *Terminal) StopRecording() {
	term.tb.Helper()
	must[any](term, "record", params{"stop": true})
}
