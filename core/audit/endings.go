package audit

import (
	"fmt"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

const (
	// guessLimit is how long a program has to end after a key that may well not end it.
	guessLimit = 300 * time.Millisecond
	// signalLimit is the same for a signal that a program may rightly ignore, as a shell does.
	signalLimit = 2 * time.Second
)

// usualQuitKeys never include Enter, which could confirm something. ":" stands for vi's way to quit.
var usualQuitKeys = []string{"q", "Ctrl+D", ":", "Ctrl+Q", "Escape", "F10", "Ctrl+X"}

const (
	exitFix      = "Undo each mode on the way out, in one clean-up that every path runs: a finally, a defer or atexit."
	crashFix     = "Run it and quit it yourself, to see the whole report."
	interruptFix = "Run the same clean-up for Ctrl+C as for a normal exit."
	terminateFix = "Handle SIGTERM by leaving through the normal clean-up. By default it ends the process at once."
	hangupFix    = "Exit on SIGHUP, and when reading the terminal gives an end of file or an error."
	survivorsFix = "End the child processes on the way out, on SIGHUP too, " +
		"or leave them in the program's process group."
)

// judgeHandover takes the view of a program that has ended after what cause describes.
func judgeHandover(view session.View, cause, fix string) Check {
	if leftovers := view.Handover.Leftovers; len(leftovers) > 0 {
		return failed(fix, "%s it %v, and %s", cause, view.Exit, strings.Join(leftovers, ", "))
	}
	return passed("%s it %v, and the terminal is restored", cause, view.Exit)
}

func (a *auditor) checkExit() (Check, error) {
	if len(a.quit) > 0 {
		check, ended, err := a.tryQuitting(a.quit, actionLimit)
		if err != nil || ended {
			return check, err
		}
		return skipped("the keys %q did not end it", a.quit), nil
	}
	for _, key := range usualQuitKeys {
		check, ended, err := a.tryQuitting([]string{key}, guessLimit)
		if err != nil || ended {
			return check, err
		}
	}
	return skipped("none of the usual keys ends it; name its own with quit"), nil
}

func (a *auditor) tryQuitting(keys []string, limit time.Duration) (check Check, ended bool, err error) {
	run, err := a.start(a.program)
	if err != nil {
		return Check{}, false, err
	}
	defer run.End()
	if run.First.Exit != nil {
		return judgeHandover(run.First, "without any input", exitFix), true, nil
	}
	wasInLineMode := run.Mode().LineMode
	if err := a.press(run, keys...); err != nil {
		return Check{}, false, err
	}
	if len(a.quit) == 0 && showsCommandLine(run) {
		keys = append(keys, "q", "Enter")
		if err := a.press(run, keys[1:]...); err != nil {
			return Check{}, false, err
		}
	}
	view, err := a.awaitEnd(run, limit)
	if err != nil || view.Exit == nil {
		return Check{}, false, err
	}
	// A program that reads lines may never have been meant to get a key that was only guessed, such as Ctrl+D.
	mayCrash := len(a.quit) == 0 && wasInLineMode
	check, err = judgeQuitting(run, fmt.Sprintf("after %q", keys), mayCrash)
	return check, true, err
}

func judgeQuitting(run *trial.Run, cause string, mayCrash bool) (Check, error) {
	view, err := run.View(trial.Scrollback)
	if err != nil {
		return Check{}, err
	}
	line := trial.FindCrash(view.Frame)
	if !mayCrash && line != "" && line != trial.FindCrash(run.First.Frame) {
		return failed(crashFix, "%s it %v, and shows %s", cause, view.Exit, fault.Quote(line)), nil
	}
	return judgeHandover(view, cause, exitFix), nil
}

// press fails only if the audit is cancelled. That a program ends before the last key, or does not read it, is for the
// check to judge.
func (a *auditor) press(run *trial.Run, keys ...string) error {
	delivery := session.Delivery{Timeout: reactionLimit, Settle: session.Settle{Limit: reactionLimit}}
	err := run.PressNamed(a.ctx, delivery, keys...)
	if a.ctx.Err() != nil {
		return err
	}
	return nil
}

// showsCommandLine reports whether a full-screen program has opened a line like vi's at the bottom.
func showsCommandLine(run *trial.Run) bool {
	view, err := run.View(0)
	if err != nil || !view.Alternate || run.First.BeforeCursor() == ":" {
		return false
	}
	return view.BeforeCursor() == ":" && view.Cursor.Row >= len(view.Rows)-2
}

// checkInterrupt presses Ctrl+C twice, since some programs ask for that.
func (a *auditor) checkInterrupt(run *trial.Run) (Check, error) {
	for _, limit := range []time.Duration{guessLimit, reactionLimit} {
		if err := a.press(run, "Ctrl+C"); err != nil {
			return Check{}, err
		}
		view, err := a.awaitEnd(run, limit)
		if err != nil {
			return Check{}, err
		}
		if view.Exit != nil {
			return judgeHandover(view, "after Ctrl+C", interruptFix), nil
		}
	}
	return skipped("Ctrl+C does not end it"), nil
}

func (a *auditor) checkTerminate(run *trial.Run) (Check, error) {
	hasHelpers := len(run.Members()) > 1
	if _, err := run.Signal(a.ctx, proc.Terminate, session.Settle{Limit: reactionLimit}); err != nil {
		return Check{}, err
	}
	view, err := a.awaitEnd(run, signalLimit)
	if err != nil || view.Exit == nil {
		return skipped("SIGTERM does not end it"), err
	}
	// The terminal closes when a script that has started the program ends, and the program may clean up only later.
	if hasHelpers && view.Exit.Signal != nil && len(view.Handover.Leftovers) > 0 {
		return skipped("SIGTERM ends its first process at once, so the clean-up of the others cannot be seen"), nil
	}
	return judgeHandover(view, "after SIGTERM", terminateFix), nil
}

func (a *auditor) checkHangup(run *trial.Run) (Check, error) {
	run.HangUp()
	if run.AwaitGone(actionLimit) {
		return passed("it ends when its terminal closes, and leaves nothing running"), nil
	}
	view, err := run.View(0)
	if err != nil {
		return Check{}, err
	}
	if view.Exit == nil {
		return failed(hangupFix, "it still runs %v after its terminal has closed", actionLimit), nil
	}
	var survivors []string
	for _, member := range run.Members() {
		survivors = append(survivors, strings.TrimSpace(fmt.Sprintf("%s (pid %d)", member.Name, member.Pid)))
	}
	const detail = "it ends when its terminal closes, but %v later these still run: %s"
	return failed(survivorsFix, detail, actionLimit, strings.Join(survivors, ", ")), nil
}
