package shell

import (
	"context"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

// progress is a command's stage, with the evidence for it.
type progress struct {
	stage    stage
	prompt   prompt
	recorded recorded
}

// observeOnce returns the command's progress at this moment. It may mistake a pause in the work for a prompt.
func (c *Command) observeOnce() (progress, error) {
	now, isReading, err := c.shell.prompt()
	if err != nil {
		return progress{}, err
	}
	observed := progress{stage: running, prompt: now, recorded: c.recorded(now.View.Frame)}
	switch {
	case now.View.Exit != nil:
		observed.stage = finished
	case now.View.Stopped:
		observed.stage = stopped
	case isReading:
		observed.prompt.mayHaveChanged = c.mayHaveChangedPrompt(observed.recorded, now)
		observed.stage = c.stageAt(observed.prompt, observed.recorded)
	}
	return observed, nil
}

// observe returns the command's progress. Where one observation is not proof, it waits for the program to settle,
// and the command counts as running unless a second observation agrees with the first.
func (c *Command) observe(ctx context.Context) (progress, error) {
	first, err := c.observeOnce()
	if err != nil || first.stage == running || c.isCertain(first) {
		return first, err
	}
	settling, err := c.settleAfter(ctx, first)
	if err != nil {
		return progress{}, err
	}
	second, err := c.observeOnce()
	if err != nil || second.stage == running || c.isCertain(second) {
		return second, err
	}
	isUnchanged := second.stage == first.stage && second.prompt.text == first.prompt.text
	// A prompt is back whatever its background jobs do, but a program that is busy does not wait for an answer.
	isAnimatedApp := settling.Reason == session.Animating && second.prompt.isFullScreen()
	isSettled := settling.Settled || isAnimatedApp || second.stage != asking
	if !isUnchanged || !isSettled {
		second.stage = running
	}
	return second, nil
}

// isCertain reports whether one observation is proof of its stage.
func (c *Command) isCertain(observed progress) bool {
	now := observed.prompt
	switch {
	case now.View.Exit != nil || observed.stage == stopped:
		return true
	case now.reader.IsPiped():
		return false
	case observed.stage == finished && hasMark(observed.recorded.ours, endKinds...):
		return !now.Hidden
	case observed.stage == finished:
		return now.reader.IsExclusive()
	default:
		return now.reader.IsExclusive() && !now.reader.Timed && now.showsText()
	}
}

// settleAfter waits in the way that suits an uncertain observation.
func (c *Command) settleAfter(ctx context.Context, observed progress) (session.Settled, error) {
	now := observed.prompt
	known, _ := c.shell.levelAt(now)
	isSamePrompt := observed.stage == finished && known.text == now.text
	isEditorBack := known.pasteMode && transcript.Accepted(observed.recorded.bytes)
	isMarked := hasMark(observed.recorded.ours, endKinds...)
	if now.reader.IsPiped() { // The program at the pipe's other end may be a job of its own.
		return c.settleIn(ctx, proc.WholeTree)
	}
	if !now.isRelayed() || isSamePrompt || isEditorBack || isMarked {
		return c.settle(ctx)
	}
	return c.awaitQuiet(ctx)
}
