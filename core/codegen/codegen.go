// Package codegen turns a recording of a program into a test of it.
//
// Package recording has what the person did, action groups that into steps, and check finds what to assert after each.
// This package replays the result until it holds, and has script write it. docs/guides/codegen.md is the manual.
package codegen

import (
	"fmt"
	"os"
	"os/user"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/codegen/action"
	"github.com/tuiharness/tuiharness/core/codegen/check"
	"github.com/tuiharness/tuiharness/core/codegen/recording"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/snapshot"
	"github.com/tuiharness/tuiharness/core/trial"
)

// Test is a test in the making. It can be saved at any time, and Replay improves it.
type Test struct {
	program trial.Program
	stages  []*stage
	secrets []action.Secret
	checker *check.Checker
	// exit and isRunning say how the test ends. If neither is set, that is not known.
	exit      *screen.Exit
	isRunning bool
	// exitTook is the time from the last input to the exit.
	exitTook time.Duration
	// isReplayed says that the plain steps have been run again, so that there is something to check better ones by.
	isReplayed bool
	// mayShowCrash says that a replay has ended with the report of a crash, or with more output than can be searched.
	mayShowCrash bool
}

// stage is an action, with what the runs so far have shown about it.
type stage struct {
	// A replay removes from Change.Better the steps that do not do what the plain ones do.
	check.Change
	// slowest is the longest time that the outcome has taken.
	slowest time.Duration
	// outputDiffers says that exec returns something else than the screen shows, such as tabs.
	outputDiffers bool
	// untried has the plainer ways to type the text that are left, and isRetyped says that Plain is one such way.
	untried   [][]script.Step
	isRetyped bool
	// recorded is the action to go back to if none of them helps.
	recorded action.Action
}

// New makes a test of a recording. The program's size is taken from that.
func New(program trial.Program, r *recording.Recording) *Test {
	program.Cols, program.Rows = r.Cols, r.Rows
	actions, secrets := action.Group(r)
	t := &Test{program: program, secrets: secrets, exit: r.Exit, exitTook: r.ExitTook, isRunning: r.IsRunning}
	t.checker = check.New(actions, len(secrets) > 0, machineNames(program))
	var screens []*screen.Frame
	for index, a := range actions {
		change := check.Change{Action: a, Afters: []*screen.Frame{a.After}, Earlier: screens}
		next := &stage{Change: change, slowest: a.Took, untried: a.Plainer(), recorded: a}
		screens = append(screens, a.After)
		if index > 0 {
			next.Befores = []*screen.Frame{actions[index-1].After}
		}
		t.stages = append(t.stages, next)
	}
	return t
}

// machineNames returns the names that would tie a test to this machine, the longest first.
func machineNames(program trial.Program) []string {
	host, _ := os.Hostname()
	host, _, _ = strings.Cut(host, ".")
	dir := files.Absolute(program.Dir)
	names := []string{dir}
	if current, err := user.Current(); err == nil {
		fromHome := strings.Replace(dir, current.HomeDir, "~", 1)
		names = append(names, fromHome, current.HomeDir, current.Username+"@"+host)
	}
	return slices.DeleteFunc(names, func(name string) bool { return len(name) <= len("~/") })
}

// Variables returns the names of the environment variables from which the test takes its secrets.
func (t *Test) Variables() []string { return script.Script{Steps: t.steps()}.Secrets() }

const droppedComment = "A replay differed from the recording here, so the test asserts less."

func (t *Test) hasDropped(s *stage) bool {
	return s.Kind != action.Snapshot && t.checker.HasDropped(s.Change)
}

// Unrepeated returns a description of each action that has lost an assertion, since a replay has shown something else.
func (t *Test) Unrepeated() []string {
	var descriptions []string
	for _, s := range t.stages {
		if t.hasDropped(s) {
			descriptions = append(descriptions, describe(s))
		}
	}
	return descriptions
}

// steps returns the whole test.
func (t *Test) steps() []script.Step {
	var steps []script.Step
	for index, s := range t.stages {
		if t.hasDropped(s) {
			steps = append(steps, script.Comment{Text: droppedComment})
		}
		if s.Caveat != "" {
			steps = append(steps, script.Comment{Text: s.Caveat})
		}
		for _, step := range t.stepsOf(index) {
			steps = appendStep(steps, step)
		}
	}
	steps = append(steps, t.ending()...)
	if t.mayHideCrash() {
		steps = append(steps, noCrash)
	}
	if t.mayShowCrash {
		steps = append(steps, script.Comment{Text: "A replay could not rule out a crash, so the test does not either."})
	}
	return steps
}

// appendStep joins keys that follow each other into one step.
func appendStep(steps []script.Step, step script.Step) []script.Step {
	next, isPress := step.(script.Press)
	if !isPress || len(steps) == 0 {
		return append(steps, step)
	}
	const longestList = 6
	last := len(steps) - 1
	previous, followsPress := steps[last].(script.Press)
	if !followsPress {
		return append(steps, step)
	}
	keys := slices.Concat(previous.Keys, next.Keys)
	isOneKey := len(slices.Compact(slices.Clone(keys))) == 1
	if len(keys) > longestList && !isOneKey {
		return append(steps, step)
	}
	return append(steps[:last], script.Press{Keys: keys})
}

// stepsOf returns the input of one stage, and then its assertions.
func (t *Test) stepsOf(index int) []script.Step {
	s := t.stages[index]
	if s.Kind == action.Snapshot {
		return []script.Step{t.snapshotOf(index)}
	}
	steps := slices.Clone(s.Plain)
	switch better := t.betterStep(s).(type) {
	case nil:
	case script.Exec:
		better.Timeout = timeoutFor(s.slowest)
		better.Output = t.outputOf(s)
		if better.Output != nil {
			return []script.Step{better}
		}
		steps = []script.Step{better}
	default:
		steps = []script.Step{better}
	}
	if s.StaysHidden {
		steps = append(steps, script.Show{Secret: s.Secret, Not: true})
	}
	timeout := timeoutFor(s.slowest)
	for _, show := range t.checker.Assertions(s.Change) {
		show.Timeout = timeout
		steps = append(steps, show)
	}
	return steps
}

// betterStep returns the step that stands for a stage's plain ones, or nil. Until a replay has checked it, that is only
// a submit, or a step about which the screen has left no doubt.
func (t *Test) betterStep(s *stage) script.Step {
	for _, step := range s.Better {
		_, isSubmit := step.(script.Submit)
		if t.isReplayed || isSubmit || s.IsSure {
			return step
		}
	}
	return nil
}

// outputOf returns the output that an exec is to be compared with, or nil if that would not make a short line.
func (t *Test) outputOf(s *stage) *string {
	output := t.checker.Output(s.Change)
	if output == nil || s.outputDiffers || !script.FitsExec(s.Text, *output) {
		return nil
	}
	return output
}

func (t *Test) snapshotOf(index int) script.Snapshot {
	number := 0
	for _, s := range t.stages[:index+1] {
		if s.Kind == action.Snapshot {
			number++
		}
	}
	step := t.checker.Snapshot(t.stages[index].Befores)
	step.Name = fmt.Sprint("screen", number)
	return step
}

// snapshots returns the text of each snapshot's file, by the snapshot's name.
func (t *Test) snapshots() map[string]string {
	texts := map[string]string{}
	for index, s := range t.stages {
		if s.Kind == action.Snapshot {
			step := t.snapshotOf(index)
			texts[step.Name] = snapshot.Of(check.Masked(s.Befores[0], step), false).String()
		}
	}
	return texts
}

func (t *Test) ending() []script.Step {
	switch {
	case t.exit != nil && t.exit.Code != nil:
		return []script.Step{script.ExitCode{Code: *t.exit.Code, Timeout: timeoutFor(t.exitTook)}}
	case t.exit != nil:
		return []script.Step{script.Comment{Text: "The program " + t.exit.String() + "."}, script.Running{Not: true}}
	case t.isRunning:
		return []script.Step{script.Running{}}
	default:
		return nil
	}
}

// noCrash searches the history too, since a long report scrolls its heading off the screen.
var noCrash = script.Show{Regex: trial.CaughtCrash, Not: true, History: true}

// mayHideCrash reports whether the test has to end with noCrash. A toolkit that takes over the screen or the cursor
// catches a crash in order to give those back, and some then exit with 0.
func (t *Test) mayHideCrash() bool {
	hasSucceeded := t.exit != nil && t.exit.Code != nil && *t.exit.Code == 0
	draws := func(s *stage) bool { return s.After.Alternate || !s.After.Cursor.Visible }
	if !hasSucceeded || !slices.ContainsFunc(t.stages, draws) || t.mayShowCrash {
		return false
	}
	last := t.stages[len(t.stages)-1]
	return trial.FindCrash(last.After) == ""
}

// defaultTimeout is that of an assertion in each language.
const defaultTimeout = 5 * time.Second

// timeoutFor returns a timeout with room for a slower machine, or 0 if the default has that room.
func timeoutFor(took time.Duration) time.Duration {
	const margin, unit = 2, 10 * time.Second
	if margin*took <= defaultTimeout {
		return 0
	}
	return (margin * took).Truncate(unit) + unit
}
