package shell

import (
	"bytes"
	"context"
	"strings"
	"time"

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
	// The shell marks the start of each command, so this line is still in its editor.
	isInEditor := c.expectsMarks && s.isAtMarkedPrompt(now)
	known, isKnownProgram := s.levelIn(now)
	if isInEditor || isKnownProgram && known.asksForMore(now) {
		return incomplete
	}
	if _, isAtLevel := s.levelAt(now); isAtLevel || c.isMarkedFinishedByOthers(now, r) {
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
		seen.prompt.followsOutput = bareContinuation.MatchString(now.text) && c.hasWritten(seen.recorded, now)
		seen.stage = c.stageAt(seen.prompt, seen.recorded)
	}
	return seen, nil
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
	if !now.isRelayed() || isSamePrompt || isEditorBack || isMarked {
		return c.rest(ctx)
	}
	return c.shell.session.Settle(ctx, session.Settle{Quiet: relayedQuiet, Limit: 2 * relayedQuiet})
}

// conclude returns the command's result, and notes the prompt at which the next line will be typed.
func (c *Command) conclude(ctx context.Context, seen progress) (*session.Executed, error) {
	s := c.shell
	now := seen.prompt
	result := c.result(seen)
	switch {
	case now.View.Exit != nil || seen.stage != finished && seen.stage != prompting:
	case c.hasChangedMarkedPrompt(seen):
		c.markPromptAgain(ctx, seen, result)
	case hasMark(seen.recorded.ours, integration.Rejected):
		return result, c.clearRejectedLine(ctx)
	case hasMark(seen.recorded.ours, endKinds...):
		s.rememberMarked(now)
	default:
		now.text = c.promptText(now)
		s.remember(now)
	}
	return result, nil
}

// result describes the command as it stands.
func (c *Command) result(seen progress) *session.Executed {
	now := seen.prompt
	text, isCut := transcript.LastLines(c.outputAt(seen))
	result := &session.Executed{
		Output:    text,
		Finished:  seen.stage == finished,
		Truncated: isCut || seen.recorded.truncated,
		Screen:    now.View.Screen(),
	}
	switch seen.stage {
	case finished:
		result.ExitCode = c.exitCode(seen.recorded)
	case asking, prompting, incomplete:
		result.Waiting = true
		result.Prompt = now.text
	}
	return result
}

func (c *Command) outputAt(seen progress) string {
	now := seen.prompt
	isInEditor := c.entry.PasteMode && !transcript.Accepted(seen.recorded.bytes)
	switch {
	case now.View.Alternate:
		return strings.TrimLeft(strings.Join(now.View.Lines(), "\n"), "\n")
	case isInEditor && (seen.stage == incomplete || seen.stage == running && c.shell.integration.AtPrompt()):
		return ""
	case now.View.Exit != nil || seen.stage == running || seen.stage == asking || seen.stage == stopped:
		return c.text(seen.recorded, nil)
	default:
		return c.text(seen.recorded, new(c.promptText(now)))
	}
}

// promptText tells the prompt from any output that stands before it on its line.
func (c *Command) promptText(now prompt) string {
	if known, ok := c.shell.levelAt(now); ok && strings.HasSuffix(now.text, known.text) {
		return known.text
	}
	// A command that sets the prompt spells it out, as PS1='new> ' does.
	for index := range now.text {
		ending := now.text[index:]
		if strings.Contains(c.line, "'"+ending+"'") || strings.Contains(c.line, `"`+ending+`"`) {
			return ending
		}
	}
	return now.text
}

// hasChangedMarkedPrompt reports whether dash is back at its own prompt, from which the command has removed the
// marks, or before which it has put something.
func (c *Command) hasChangedMarkedPrompt(seen progress) bool {
	s := c.shell
	now := seen.prompt
	if !s.integration.MarksOnlyItsPrompt() || !s.isOwnShell(now) || seen.stage != finished {
		return false
	}
	if mark, ok := firstMark(seen.recorded.ours, integration.Finished); ok {
		return mark.PromptChanged
	}
	// The line must never become the answer to a question, so only the place at which dash waits counts here.
	outermost, ok := s.outermost()
	return ok && now.reader.Program == outermost.reader.Program && now.reader.IsExclusive() &&
		now.reader.Place == outermost.reader.Place
}

// markPromptAgain has dash mark its new prompt and print it once more, out of sight. That gives the exit code, and
// shows exactly where the command's output has ended.
func (c *Command) markPromptAgain(ctx context.Context, seen progress, result *session.Executed) {
	s := c.shell
	hasPrompt := func(output []byte) bool {
		return hasMark(integration.Find(output, integration.Ours), integration.PromptEnd)
	}
	aside := s.session.Aside(ctx, integration.MarkPromptAgain, hasPrompt, 5*time.Second)
	marks := integration.Find(aside, integration.Ours)
	start, hasStart := firstMark(marks, integration.Finished)
	end, hasEnd := firstMark(marks, integration.PromptEnd)
	if !hasStart || !hasEnd {
		return
	}
	s.integration.Feed(aside[start.Start:])
	s.rememberMarked(seen.prompt)
	result.ExitCode = start.ExitCode

	r := seen.recorded
	output, endsInPrompt := bytes.CutSuffix(integration.Strip(r.bytes), aside[start.End:end.Start])
	if endsInPrompt {
		withoutPrompt := recorded{bytes: output, truncated: r.truncated, size: r.size}
		result.Output, _ = transcript.LastLines(c.text(withoutPrompt, nil))
	}
}

// clearRejectedLine empties fish's editor, where the line would be the start of the next one.
func (c *Command) clearRejectedLine(ctx context.Context) error {
	const interruptKey = "\x03"
	if err := c.shell.session.Write(ctx, interruptKey, c.timeout); err != nil {
		return err
	}
	_, err := c.rest(ctx)
	return err
}
