package codegen

import (
	"context"
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/progress"
	"github.com/tuiharness/tuiharness/core/screen"
)

// MostReplays is how often Replay may run the program.
const MostReplays = 12

// lastRunToRetype is the last run that may start to try other ways to type a text. That takes up to three more.
const lastRunToRetype = 3

// Replay runs the program again, and changes the test until it passes. If that fails, the test stays as it was
// recorded. The number of runs is returned in either case.
//
// The first run sends the recorded input, and shows what differs between runs. It is repeated if a text has to be typed
// more plainly. Each later run is the test itself. Where that fails, either a step gives way to a plainer one, or the
// run's screens are added to those that must agree.
func (t *Test) Replay(ctx context.Context) (runs int, err error) {
	trying := t.clone()
	for runs = 1; !trying.isReplayed; runs++ {
		if err := trying.replayPlain(ctx, runs); err != nil {
			return runs, err
		}
	}
	for ; runs <= MostReplays; runs++ {
		passed, err := trying.replayTest(ctx, runs)
		if err != nil {
			return runs, err
		}
		if passed {
			*t = *trying
			return runs, nil
		}
	}
	return MostReplays, fault.New(fault.AssertionFailed, "the program showed something else in each of its runs")
}

func (t *Test) clone() *Test {
	copied := *t
	copied.stages = nil
	for _, s := range t.stages {
		copied.stages = append(copied.stages, new(*s))
	}
	return &copied
}

// replayPlain sends the recorded input. It stops early if a text is to be typed in another way.
func (t *Test) replayPlain(ctx context.Context, number int) error {
	run, err := t.start(ctx)
	if err != nil {
		return err
	}
	defer run.end()
	var frames []*screen.Frame
	wasAsRecorded := true
	for index, s := range t.stages {
		progress.Report(ctx, "replay %d: step %d of %d", number, index+1, len(t.stages))
		frame, reached, err := t.replayInput(ctx, run, s)
		// A key that is sent by itself may end the program.
		if err != nil && s.isRetyped {
			s.retype()
			return nil
		}
		if err != nil {
			return err
		}
		hasWorked := reached
		if !reached && !wasAsRecorded {
			// A screen that has differed before is judged only by what this action should bring.
			hasWorked = t.checker.Arrival(s.Change)(frame)
		}
		mayStartRetyping := len(s.untried) > 0 && number <= lastRunToRetype
		if !hasWorked && (s.isRetyped || mayStartRetyping) {
			s.retype()
			return nil
		}
		s.untried, s.isRetyped = nil, false
		wasAsRecorded = reached
		frames = append(frames, frame)
	}
	t.addRun(frames)
	t.isReplayed = true
	return t.checkEnding(ctx, run)
}

// replayInput sends a stage's plain steps. It waits for the recorded screen, but not much longer than that has taken.
func (t *Test) replayInput(ctx context.Context, run *run, s *stage) (frame *screen.Frame, reached bool, err error) {
	if err := run.performAll(ctx, s.Plain); err != nil {
		return nil, false, failureAt(s, err)
	}
	began := time.Now()
	isRecorded := func(frame *screen.Frame) bool { return t.checker.Resembles(frame, s.After) }
	frame, reached, err = run.await(ctx, isRecorded, s.Took+s.Took/2)
	if reached {
		// The recorded time also counts a clock that has ticked while the person was thinking.
		s.slowest = time.Since(began)
	}
	return frame, reached, err
}

// retype takes the next way to type a stage's text. After the last it goes back to the recorded one, which reads best.
func (s *stage) retype() {
	s.isRetyped = len(s.untried) > 0
	if !s.isRetyped {
		s.Action = s.recorded
		return
	}
	s.Plain, s.untried = s.untried[0], s.untried[1:]
	s.Better = nil
}

// addRun adds the screens after each action to those that must agree.
func (t *Test) addRun(frames []*screen.Frame) {
	for index, s := range t.stages {
		s.Afters = append(slices.Clip(s.Afters), frames[index])
		if index > 0 {
			s.Befores = append(slices.Clip(s.Befores), frames[index-1])
		}
	}
}

// checkEnding fails unless a run has ended as the recorded one. If the recording does not say, it takes this run's end.
func (t *Test) checkEnding(ctx context.Context, run *run) error {
	if t.exit == nil && !t.isRunning {
		view, err := run.View(0)
		t.exit = view.Exit
		t.isRunning = view.Exit == nil && !view.Stopped
		return err
	}
	return run.performAll(ctx, t.ending())
}

// replayTest runs the test as it would be written, and changes it if it fails.
func (t *Test) replayTest(ctx context.Context, number int) (passed bool, err error) {
	run, err := t.start(ctx)
	if err != nil {
		return false, err
	}
	defer run.end()
	passed = true
	var frames []*screen.Frame
	for index, s := range t.stages {
		progress.Report(ctx, "replay %d: step %d of %d", number, index+1, len(t.stages))
		result, err := t.replayStage(ctx, run, index)
		switch {
		case ctx.Err() != nil:
			return false, fault.New(fault.Cancelled, "the replay was interrupted")
		case len(s.Better) > 0 && (err != nil || result.wentAstray):
			s.Better = s.Better[1:]
			return false, nil
		case err != nil:
			return false, failureAt(s, err)
		}
		passed = passed && result.held
		frames = append(frames, result.frame)
	}
	if !passed {
		t.addRun(frames)
	}
	if err := t.checkEnding(ctx, run); err != nil {
		return false, err
	}
	return passed, t.checkNoCrash(ctx, run)
}

// checkNoCrash takes noCrash out of the test if it does not hold. It fails only if the replay is interrupted.
func (t *Test) checkNoCrash(ctx context.Context, run *run) error {
	if !t.mayHideCrash() {
		return nil
	}
	err := run.perform(ctx, noCrash)
	if ctx.Err() != nil {
		return err
	}
	t.mayShowCrash = err != nil
	return nil
}

// outcome is what one stage of the test has led to.
type outcome struct {
	frame *screen.Frame
	// held says that all of the stage's assertions have held.
	held bool
	// wentAstray says that the screen lacks words that the plain steps have always brought.
	wentAstray bool
}

func (t *Test) replayStage(ctx context.Context, run *run, index int) (outcome, error) {
	s := t.stages[index]
	result := outcome{held: true}
	for _, step := range t.stepsOf(index) {
		err := run.perform(ctx, step)
		if err == nil {
			continue
		}
		if !isMismatch(step, err) {
			return result, err
		}
		result.held = false
		if _, isExec := step.(script.Exec); isExec {
			s.outputDiffers = true
		}
		break
	}
	hasArrived := func(*screen.Frame) bool { return true }
	if len(s.Better) > 0 {
		hasArrived = t.checker.Arrival(s.Change)
	}
	frame, reached, err := run.await(ctx, hasArrived, s.slowest)
	result.frame = frame
	result.wentAstray = !reached
	return result, err
}

// isMismatch reports whether a step has failed only in what it asserts.
func isMismatch(step script.Step, err error) bool {
	switch step.(type) {
	case script.Show, script.Snapshot, script.Exec:
		return fault.Is(err, fault.AssertionFailed)
	default:
		return false
	}
}

func failureAt(s *stage, err error) error {
	failure := fault.From(err)
	failure.Message = "at " + describe(s) + ": " + failure.Message
	return failure
}

// describe names a stage for a message.
func describe(s *stage) string {
	switch {
	case s.Text != "":
		return fault.Quote(s.Text)
	case len(s.Plain) == 0:
		return "the start"
	default:
		return script.Describe(s.Plain[len(s.Plain)-1])
	}
}
