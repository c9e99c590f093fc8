// Package audit checks what every terminal program should get right. Each check has a fresh run of the program, and
// the runs follow each other, because two at once might fight over a lock or a port.
//
// A false alarm costs more than a miss. So a check fails only on what it has seen, and is skipped where it does not
// apply.
package audit

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/progress"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

// Check is the result of one check.
type Check struct {
	// Name says what was checked.
	Name string `json:"name" enum:"exit,interrupt,terminate,hangup,suspend,resize,no_color,contrast,flicker,idle"`
	// Status is "skip" if the check does not apply to the program.
	Status string `json:"status" enum:"pass,fail,skip"`
	// Detail says what was seen.
	Detail string `json:"detail"`
	// Fix is the usual remedy for a check that has failed.
	Fix string `json:"fix,omitzero"`
}

// The statuses of a check.
const (
	Pass = "pass"
	Fail = "fail"
	Skip = "skip"
)

func passed(format string, args ...any) Check {
	return Check{Status: Pass, Detail: fmt.Sprintf(format, args...)}
}

func failed(fix, format string, args ...any) Check {
	return Check{Status: Fail, Detail: fmt.Sprintf(format, args...), Fix: fix}
}

func skipped(format string, args ...any) Check {
	return Check{Status: Skip, Detail: fmt.Sprintf(format, args...)}
}

const (
	// reactionLimit bounds the wait for a program to settle after an input.
	reactionLimit = time.Second
	// actionLimit is how long a program has for what it must do, such as ending or drawing again.
	actionLimit = 5 * time.Second
)

// Options say what to check.
type Options struct {
	// Quit names the keys that end the program. Without any, the usual ones are tried.
	Quit []string
	// Checks names the checks to run. Without any, all are.
	Checks []string
}

// auditor runs the checks of one program.
type auditor struct {
	ctx     context.Context
	program trial.Program
	quit    []string
}

type checker struct {
	name string
	run  func(*auditor) (Check, error)
}

var checkers = []checker{
	{"exit", (*auditor).checkExit},
	{"interrupt", whileRunning((*auditor).checkInterrupt)},
	{"terminate", withSignals((*auditor).checkTerminate)},
	{"hangup", withSignals((*auditor).checkHangup)},
	{"suspend", withSignals((*auditor).checkSuspend)},
	{"resize", whileRunning((*auditor).checkResize)},
	{"no_color", (*auditor).checkNoColor},
	{"contrast", (*auditor).checkContrast},
	{"flicker", (*auditor).checkFlicker},
	{"idle", whileRunning((*auditor).checkIdle)},
}

// Run checks a program. It fails only for bad options, and for a program that does not start.
func Run(ctx context.Context, program trial.Program, options Options) ([]Check, error) {
	chosen, err := choose(options.Checks)
	if err != nil {
		return nil, err
	}
	quit, err := parseQuit(options.Quit)
	if err != nil {
		return nil, err
	}
	a := &auditor{ctx: ctx, program: program, quit: quit}
	var checks []Check
	for index, next := range chosen {
		progress.Report(ctx, "checking %s (%d of %d)", next.name, index+1, len(chosen))
		check, err := next.run(a)
		if err != nil {
			return nil, err
		}
		check.Name = next.name
		checks = append(checks, check)
	}
	return checks, nil
}

func choose(names []string) ([]checker, error) {
	var known []string
	var chosen []checker
	for _, next := range checkers {
		known = append(known, next.name)
		if len(names) == 0 || slices.Contains(names, next.name) {
			chosen = append(chosen, next)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fault.Unknown(fault.Validation, "check", name, known)
		}
	}
	return chosen, nil
}

// start refuses a program that fails before it has settled, since every check would then be about its error message.
func (a *auditor) start(program trial.Program, observers ...session.Observer) (*trial.Run, error) {
	run, err := program.Start(a.ctx, observers...)
	if err != nil {
		return nil, err
	}
	if run.First.Exit == nil {
		return run, nil
	}
	view, err := run.View(trial.Scrollback)
	if err == nil && (view.Exit.Failed() || trial.FindCrash(view.Frame) != "") {
		name := fault.Quote(program.Name)
		err = view.Failure(fault.LaunchFailed, "%s has failed, and %v while starting", name, view.Exit)
	}
	if err != nil {
		run.End()
		return nil, err
	}
	return run, nil
}

// runningCheck is a check of a program that has started and not ended.
type runningCheck func(*auditor, *trial.Run) (Check, error)

var endsByItself = skipped("it ends by itself")

func whileRunning(check runningCheck) func(*auditor) (Check, error) {
	return func(a *auditor) (Check, error) {
		run, err := a.start(a.program)
		if err != nil {
			return Check{}, err
		}
		defer run.End()
		if run.First.Exit != nil {
			return endsByItself, nil
		}
		result, err := check(a, run)
		if hasEnded(err) {
			return endsByItself, nil
		}
		return result, err
	}
}

// withSignals is whileRunning for a check that has no meaning in a Windows console.
func withSignals(check runningCheck) func(*auditor) (Check, error) {
	return whileRunning(func(a *auditor, run *trial.Run) (Check, error) {
		if run.Mode().Console {
			return skipped("this system has no such signal"), nil
		}
		return check(a, run)
	})
}

// hasEnded reports whether an input has failed because the program is gone.
func hasEnded(err error) bool { return fault.Is(err, fault.SessionExited) }

// await returns the first view for which a condition holds, or the last one within a limit.
func (a *auditor) await(run *trial.Run, limit time.Duration, holds func(session.View) bool) (session.Outcome, error) {
	const recheck = 20 * time.Millisecond // No output announces a stop, or a change of the terminal's settings.
	check := func(view session.View) (session.Verdict, error) {
		return session.Verdict{Met: holds(view), Recheck: recheck}, nil
	}
	return run.Until(a.ctx, session.Condition{Awaited: "the program", Check: check}, limit)
}

// awaitEnd returns a view whose Exit is nil if the program has not ended within a limit.
func (a *auditor) awaitEnd(run *trial.Run, limit time.Duration) (session.View, error) {
	outcome, err := run.Until(a.ctx, session.Ended(), limit)
	return outcome.View, err
}
