package shell

import (
	"bytes"
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell/integration"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

// conclude returns the command's result, and notes the prompt at which the next line will be typed.
func (c *Command) conclude(ctx context.Context, observed progress) (*session.Executed, error) {
	s := c.shell
	now := observed.prompt
	result := c.result(observed)
	isAtPrompt := observed.stage == finished || observed.stage == prompting
	if now.View.Exit != nil || !isAtPrompt {
		return result, nil
	}
	switch {
	case c.hasChangedMarkedPrompt(observed):
		c.markPromptAgain(ctx, observed, result)
	case hasMark(observed.recorded.ours, integration.Rejected):
		return result, c.clearRejectedLine(ctx)
	case hasMark(observed.recorded.ours, endKinds...) && !now.reader.IsPiped():
		s.rememberMarked(now)
	case now.reader.IsPiped() && observed.stage == finished:
		// Nothing is noted, because late output may stand where the prompt is expected.
	default:
		now.text = c.promptText(now)
		s.remember(now)
	}
	return result, nil
}

// result describes the command as it stands.
func (c *Command) result(observed progress) *session.Executed {
	now := observed.prompt
	output, lacksStart := c.outputAt(observed)
	text, isCut := transcript.LastLines(output)
	result := &session.Executed{
		Output:    text,
		Finished:  observed.stage == finished,
		Truncated: isCut || lacksStart,
		Screen:    now.View.Screen(),
	}
	switch observed.stage {
	case finished:
		result.ExitCode = c.exitCode(observed.recorded)
		if now.View.Exit != nil {
			result.ExitCode = now.View.Exit.Code
		}
	case asking, prompting, incomplete:
		result.Waiting = true
		result.Prompt = now.text
	}
	return result
}

// hasChangedMarkedPrompt reports whether dash is back at its own prompt, from which the command has removed the
// marks, or before which it has put something.
func (c *Command) hasChangedMarkedPrompt(observed progress) bool {
	s := c.shell
	now := observed.prompt
	// dash writes its prompts to stderr, so it can mark none while that goes to a file.
	showsPrompts := now.reader.Stderr != proc.ToFile
	if !s.integration.MarksOnlyItsPrompt() || !s.isOwnShell(now) || observed.stage != finished || !showsPrompts {
		return false
	}
	if mark, ok := firstMark(observed.recorded.ours, integration.Finished); ok {
		return mark.PromptChanged
	}
	// The line must never become the answer to a question, so only the place at which dash waits counts here.
	outermost, ok := s.outermost()
	isSameProgram := ok && now.reader.Program == outermost.reader.Program
	return isSameProgram && now.reader.IsExclusive() && now.reader.Place == outermost.reader.Place
}

// markPromptLimit bounds the wait for the prompt that dash has marked again.
const markPromptLimit = 5 * time.Second

// markPromptAgain has dash mark its new prompt and print it once more, out of sight. That gives the exit code, and
// shows exactly where the command's output has ended.
func (c *Command) markPromptAgain(ctx context.Context, observed progress, result *session.Executed) {
	s := c.shell
	hasPrompt := func(output []byte) bool {
		return hasMark(integration.Find(output, integration.Ours), integration.PromptEnd)
	}
	aside := s.session.Aside(ctx, integration.MarkPromptAgain, hasPrompt, markPromptLimit)
	marks := integration.Find(aside, integration.Ours)
	start, hasStart := firstMark(marks, integration.Finished)
	end, hasEnd := firstMark(marks, integration.PromptEnd)
	if !hasStart || !hasEnd {
		return
	}
	s.integration.Feed(aside[start.Start:])
	s.rememberMarked(observed.prompt)
	result.ExitCode = start.ExitCode

	r := observed.recorded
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
	_, err := c.settle(ctx)
	return err
}
