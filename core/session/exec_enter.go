package session

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session/internal/transcript"
)

// enter waits for a prompt and sends a line. Its output is collected until release.
func (s *Session) enter(ctx context.Context, command Exec) (*execution, error) {
	e := &execution{session: s, command: command, deadline: time.Now().Add(command.Timeout)}
	if err := s.executing.lockWithin(ctx, command.Timeout); err != nil {
		if ctx.Err() != nil {
			return nil, cancelledBeforeSending()
		}
		const message = "timed out after %d ms waiting for an earlier exec; nothing was sent"
		return nil, fault.New(fault.Timeout, message, command.Timeout.Milliseconds())
	}
	if err := e.sendLine(ctx); err != nil {
		e.release()
		return nil, err
	}
	return e, nil
}

// release stops collecting the output, and lets the next command in.
func (e *execution) release() {
	e.session.removeObserver(e.transcript)
	e.session.executing.unlock()
}

// sendLine sends Enter apart from the line, so that all of the line's echo comes before the transcript starts.
func (e *execution) sendLine(ctx context.Context) error {
	if err := e.awaitPrompt(ctx); err != nil {
		return err
	}
	if err := e.typeLine(ctx); err != nil {
		return err
	}
	e.session.addObserver(e.transcript)
	return e.session.write(ctx, enterKey, e.command.Timeout)
}

// awaitPrompt returns nil for a program that has ended too, since typing then fails with a better message.
func (e *execution) awaitPrompt(ctx context.Context) error {
	s := e.session
	if _, err := s.Settle(ctx, e.settling()); err != nil {
		return err
	}
	awaited := "a prompt at which to type " + fault.Quote(e.command.Line)
	reading := polled(awaited, func(View) bool { return s.isReading(s.process.Mode()) })
	outcome, err := s.Until(ctx, reading, time.Until(e.deadline))
	if err != nil {
		return err
	}
	if outcome.Met || outcome.Exit != nil {
		return nil
	}
	return outcome.unmet(awaited, e.command.Timeout).
		Suggest("Nothing was sent. An earlier command may still be running.")
}

// typeLine types the line without Enter, and makes the transcript for what follows.
func (e *execution) typeLine(ctx context.Context) error {
	s := e.session
	before, modes, err := s.beginInput(ctx)
	if err != nil {
		return err
	}
	data, err := encodeLine(e.command.Line, modes)
	if err != nil {
		return err
	}
	e.promptMode = s.process.Mode()
	if _, err := s.deliver(ctx, data, Delivery{Timeout: e.command.Timeout, Settle: e.settling()}); err != nil {
		return err
	}
	typed, err := s.view(0)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.prompt = currentPrompt(s.prompt, transcript.LineBeforeCursor(before.Frame))
	e.transcript = transcript.New(typed.Frame, strings.Count(data, "\r"), s.prompt)
	return nil
}

// pythonBlock matches the first line of a Python block, which only a blank line ends.
var pythonBlock = regexp.MustCompile(`(?m)^(async|class|def|for|if|match|try|while|with)\b.*:(\s|$)`)

// encodeLine returns the bytes that put a command into a line editor without running it.
func encodeLine(command string, modes screen.Modes) (string, error) {
	// The final line end is dropped because shells differ in what they echo for it. A Python block needs it.
	line := strings.TrimRight(command, "\r\n")
	hadLineEnd := line != command
	if hadLineEnd && modes.BracketedPaste && pythonBlock.MatchString(line) {
		line += "\n"
	}
	switch {
	case modes.BracketedPaste && strings.ContainsAny(line, "\t\r\n"):
		// In a bracketed paste, a line editor takes tabs and line ends as text.
		return input.Paste(line, modes), nil
	case strings.ContainsAny(line, "\r\n"):
		const message = "this program has no bracketed paste, so it would run each line of the input by itself"
		return "", fault.New(fault.InvalidInput, message).Suggest("Call exec once for each line.")
	default:
		return line, nil
	}
}

// currentPrompt decides what the prompt is, from the one that was known and the text before the cursor.
func currentPrompt(known, beforeCursor string) string {
	trimmed := strings.TrimSpace(known)
	switch {
	case trimmed == "":
		return beforeCursor
	case beforeCursor == "":
		return known // A background job has printed a line after the prompt.
	case strings.HasSuffix(strings.TrimSpace(beforeCursor), trimmed):
		return known // What stands before it is output without a line end.
	default:
		return beforeCursor
	}
}
