package shell

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell/integration"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

// stage is how far a command has come.
type stage int

const (
	running stage = iota
	// finished means that the prompt at which it was entered is back, or one around that.
	finished
	// asking means that it waits for an answer or for keys.
	asking
	// prompting means that it has started a shell or a REPL, which shows its prompt.
	prompting
	// incomplete means that it has not started, because the program wants the rest of the statement.
	incomplete
	// stopped means that a signal has stopped the session's own program.
	stopped
)

// relayedQuiet is how long the screen must be still before its looks alone are believed. The system cannot show
// whether a program behind ssh is still writing.
const relayedQuiet = 300 * time.Millisecond

// stageAt decides what it means for the command that a program waits for input.
func (c *Command) stageAt(now prompt, r recorded) stage {
	s := c.shell
	if s.isOwnShell(now) && hasMark(r.ours, integration.Finished, integration.PromptStart, integration.Rejected) {
		return finished
	}
	if !r.hasLeftLine() && !now.reader.IsExclusive() && !c.isAnswer && c.typedAt.showsText() {
		return running
	}
	known, isKnownProgram := s.levelIn(now)
	if c.isInEditor(now, r) || isKnownProgram && known.asksForMore(now) {
		return incomplete
	}
	if _, isAtLevel := s.levelAt(now); isAtLevel || c.isMarkedFinishedByOthers(now, r) {
		return finished
	}
	if isKnownProgram && now.isGuessed() && c.hasSetPrompt(now) && commandPrompt.MatchString(now.text) {
		return finished
	}
	if !now.mayAwaitAnswer() {
		return running
	}
	if !s.startsLevel(now) {
		return asking
	}
	if !c.isAnswer && !s.session.HasJob(c.typedAt.Mode.Foreground) {
		return finished // The line has ended a REPL, and the shell around it had never been seen.
	}
	return prompting
}

// isInEditor reports whether a shell that marks the start of each command has not started this one. bash also runs
// no hook for a line that it refuses, as it does for a failed history expansion, but it then prints why.
func (c *Command) isInEditor(now prompt, r recorded) bool {
	if !c.expectsMarks || !c.shell.isAtMarkedPrompt(now) {
		return false
	}
	_, isAtLevel := c.shell.levelAt(now)
	isBack := isAtLevel && (now.reader.IsExclusive() || now.isGuessed() && now.programName() == "bash")
	isRefused := isBack && transcript.Accepted(r.bytes) == c.entry.PasteMode && c.hasWritten(r, now)
	return !isRefused
}

// isMarkedFinishedByOthers reports whether the user's own prompt has marked the end of the line that it took.
func (c *Command) isMarkedFinishedByOthers(now prompt, r recorded) bool {
	isSameProgram := now.reader.Program == c.typedAt.reader.Program
	return isSameProgram && !c.expectsMarks && hasMark(c.ending(r.standard), integration.Finished)
}

// progress is a command's stage, with the evidence for it.
type progress struct {
	stage    stage
	prompt   prompt
	recorded recorded
}

// glance looks once, and may take a pause in the command's work for a prompt.
func (c *Command) glance() (progress, error) {
	now, isReading, err := c.shell.prompt()
	if err != nil {
		return progress{}, err
	}
	seen := progress{stage: running, prompt: now, recorded: c.recorded(now.View.Frame)}
	switch {
	case now.View.Exit != nil:
		seen.stage = finished
	case now.View.Stopped:
		seen.stage = stopped
	case isReading:
		seen.prompt.mayHaveChanged = c.mayHaveChangedPrompt(seen.recorded, now)
		seen.stage = c.stageAt(seen.prompt, seen.recorded)
	}
	return seen, nil
}

// mayHaveChangedPrompt reports whether an unknown prompt may be the new main prompt of the program that took the line.
func (c *Command) mayHaveChangedPrompt(r recorded, now prompt) bool {
	s := c.shell
	if s.integration != nil && !s.integration.MarksOnlyItsPrompt() && s.isOwnShell(now) {
		return false // The shell would have marked its main prompt.
	}
	if c.hasSetPrompt(now) {
		return true
	}
	// "use shop" leads to "shop> ".
	if label := labelPrompt.FindStringSubmatch(now.text); label != nil {
		return !c.isAnswer && slices.Contains(strings.Fields(c.line), label[1])
	}
	return bareContinuation.MatchString(now.text) && c.hasWritten(r, now)
}

var setsPrompt = regexp.MustCompile(`(?i)ps1|prompt`)

// hasSetPrompt reports whether the line names a variable for the prompt, and spells the one that is shown.
func (c *Command) hasSetPrompt(now prompt) bool {
	spelled, _ := c.spelledPrompt(now)
	return spelled != "" && setsPrompt.MatchString(c.line)
}

func (c *Command) hasWritten(r recorded, now prompt) bool {
	return strings.TrimSpace(c.text(r, &now.text)) != ""
}

// observe returns the command's progress. Where one look is not proof, it lets the program come to rest, and
// believes what it has seen only if it then sees the same.
func (c *Command) observe(ctx context.Context) (progress, error) {
	first, err := c.glance()
	if err != nil || first.stage == running || c.isCertain(first) {
		return first, err
	}
	rested, err := c.restFor(ctx, first)
	if err != nil {
		return progress{}, err
	}
	second, err := c.glance()
	if err != nil || second.stage == running || c.isCertain(second) {
		return second, err
	}
	isUnchanged := second.stage == first.stage && second.prompt.text == first.prompt.text
	// A prompt is back whatever its background jobs do, but a program that is busy does not wait for an answer.
	isAnimatedApp := rested.Reason == session.Animating && second.prompt.isFullScreen()
	isAtRest := rested.Settled || isAnimatedApp || second.stage != asking
	if !isUnchanged || !isAtRest {
		second.stage = running
	}
	return second, nil
}

func (c *Command) isCertain(seen progress) bool {
	now := seen.prompt
	switch {
	case now.View.Exit != nil || seen.stage == stopped:
		return true
	case now.reader.IsPiped():
		return false
	case seen.stage == finished && hasMark(seen.recorded.ours, endKinds...):
		return !now.Hidden
	case seen.stage == finished:
		return now.reader.IsExclusive()
	default:
		return now.reader.IsExclusive() && !now.reader.Timed && now.showsText()
	}
}

func (c *Command) restFor(ctx context.Context, seen progress) (session.Settled, error) {
	now := seen.prompt
	known, _ := c.shell.levelAt(now)
	isSamePrompt := seen.stage == finished && known.text == now.text
	isEditorBack := known.pasteMode && transcript.Accepted(seen.recorded.bytes)
	isMarked := hasMark(seen.recorded.ours, endKinds...)
	if now.reader.IsPiped() { // The program at the pipe's other end may be a job of its own.
		return c.restIn(ctx, proc.WholeTree)
	}
	if !now.isRelayed() || isSamePrompt || isEditorBack || isMarked {
		return c.rest(ctx)
	}
	return c.awaitQuiet(ctx)
}

func (c *Command) awaitQuiet(ctx context.Context) (session.Settled, error) {
	return c.shell.session.Settle(ctx, session.Settle{Quiet: relayedQuiet, Limit: 2 * relayedQuiet})
}
