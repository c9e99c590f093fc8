package shell

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

const enterKey = "\r"

// Enter waits for a prompt or a question, and enters a line. No other can be entered before the command's Release.
func (s *Shell) Enter(ctx context.Context, line string, timeout time.Duration) (*Command, error) {
	c := &Command{shell: s, line: line, timeout: timeout, deadline: time.Now().Add(timeout), hasTurn: true}
	if err := s.awaitTurn(ctx, timeout); err != nil {
		return nil, err
	}
	if err := c.enter(ctx); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

func (c *Command) enter(ctx context.Context) error {
	if err := c.awaitPrompt(ctx); err != nil {
		return err
	}
	if _, _, err := c.shell.session.BeginInput(ctx); err != nil {
		return err
	}
	if err := c.recognisePrompt(); err != nil {
		return err
	}
	keys, err := encodeLine(c.line, c.typedAt)
	if err != nil {
		return err
	}
	if c.isAnswer && !c.typedAt.Mode.LineMode && keys != "" {
		return c.answerByKeys(ctx, keys)
	}
	return c.typeAndEnter(ctx, keys)
}

// awaitPrompt returns nil for a program that has ended too, since typing then fails with a better message.
func (c *Command) awaitPrompt(ctx context.Context) error {
	awaited := "a prompt at which to type " + fault.Quote(c.line)
	outcome, err := c.poll(ctx, awaited, time.Until(c.deadline), func(now prompt) (bool, error) {
		c.typedAt = now
		return c.isReadyForLine(ctx, now)
	})
	if err != nil || outcome.Met || outcome.Exit != nil {
		return err
	}
	return outcome.Unmet(awaited, c.timeout).
		Suggest("Nothing was sent. If an earlier command is still running, wait for it, or stop it with Ctrl+C.")
}

func (c *Command) isReadyForLine(ctx context.Context, now prompt) (bool, error) {
	s := c.shell
	if s.isAtMarkedPrompt(now) {
		return true, nil
	}
	// Where the system does not show who reads, only its first prompt shows that a program has started to.
	_, hasPrompted := s.outermost()
	hidesReaders := now.Mode.Console || now.isGuessed()
	if hidesReaders && !hasPrompted && !now.showsText() {
		return false, nil
	}
	_, isAtLevel := s.levelAt(now)
	if isAtLevel && now.reader.IsExclusive() {
		return true, nil
	}
	// A program that reads while it works takes the line too, as it would from a person, unless it is a REPL whose
	// prompt is known and is not there.
	known, isKnownProgram := s.levelOfProgram(now)
	isAwayFromPrompt := isKnownProgram && known.takesCommands && !isAtLevel
	if isAwayFromPrompt && !now.showsText() && !now.mayAwaitAnswer() {
		return false, nil
	}
	// Where readers are hidden, a command that only sleeps looks like one that reads. The shell would run the line
	// after it, and that command's end would pass for the line's.
	isUnknownJob := now.isGuessed() && hasPrompted && !isKnownProgram && !isAtLevel
	if isUnknownJob && !now.multiplexed && !now.mayAwaitAnswer() {
		return false, nil
	}
	wait := c.settle
	if now.multiplexed && !isAtLevel {
		wait = c.awaitQuiet
	}
	if _, err := wait(ctx); err != nil {
		return false, err
	}
	settled, isReading, err := s.prompt()
	c.typedAt = settled
	return isReading, err
}

// recognisePrompt finds out whether the line is a command or an answer, and refuses what is neither.
func (c *Command) recognisePrompt() error {
	s := c.shell
	now := c.typedAt
	_, isAtLevel := s.levelAt(now)
	switch {
	case s.isAtMarkedPrompt(now):
		c.expectsMarks = true
		if _, isKnown := s.levelOfProgram(now); !isKnown {
			s.rememberMarked(now)
		}
	case isAtLevel || s.startsLevel(now):
		s.remember(now)
	case now.isFullScreen() || now.isFullScreenInMultiplexer():
		return fullScreenError(now)
	default:
		c.isAnswer = true
	}
	return nil
}

func fullScreenError(now prompt) error {
	program := "a full-screen program"
	if now.programName() != "" && (!now.isRelayed() || now.isGuessed()) {
		program = fault.Quote(now.programName())
	}
	const message = "%s has the terminal, and would take the line as keys; nothing was sent"
	return now.View.Failure(fault.InvalidInput, message, program).
		Suggest("Press keys to use it or to quit it, such as q for a pager.").
		With("program", now.programName())
}

// typeAndEnter sends Enter apart from the line, so that the line's echo is over before its output is collected.
func (c *Command) typeAndEnter(ctx context.Context, keys string) error {
	typed, err := c.typeKeys(ctx, keys)
	if err != nil {
		return err
	}
	c.entry = transcript.Entry{
		Line:      c.line,
		PasteMode: c.typedAt.Modes.BracketedPaste,
		Echoed:    typed.showsText() && strings.TrimSpace(typed.text) != strings.TrimSpace(c.typedAt.text),
		Prompt:    c.typedAt.text,
		Relayed:   c.typedAt.isRelayed() && !c.typedAt.isGuessedShell(),
	}
	c.collect()
	return c.shell.session.Write(ctx, enterKey, c.timeout)
}

// typeKeys returns when the program has read the keys and has echoed them.
func (c *Command) typeKeys(ctx context.Context, keys string) (prompt, error) {
	if err := c.shell.session.Write(ctx, keys, c.timeout); err != nil {
		return prompt{}, err
	}
	// A program with an event loop may draw the line later, on a timer.
	if !c.expectsMarks && !c.typedAt.reader.IsExclusive() {
		if _, err := c.settle(ctx); err != nil {
			return prompt{}, err
		}
	}
	typed := c.typedAt
	_, err := c.poll(ctx, "the program to read the line", time.Until(c.deadline), func(now prompt) (bool, error) {
		typed = now
		// Until a multiplexer or a console has echoed a command, its old prompt would pass for the next one.
		isConsoleCommand := now.Mode.Console && commandPrompt.MatchString(c.typedAt.text)
		echoesLate := now.multiplexed || isConsoleCommand
		awaitsEcho := echoesLate && !c.isAnswer && keys != "" && now.text == c.typedAt.text
		return !awaitsEcho, nil
	})
	return typed, err
}
