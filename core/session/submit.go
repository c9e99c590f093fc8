package session

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

// DefaultSubmitPause outlasts paste detection: Codex takes an Enter within 120 ms of fast typing as a line break.
const DefaultSubmitPause = 150 * time.Millisecond

// Submit enters a text that is known to be a prompt, and Enter. It pastes the text if the program can tell a paste
// from keys, so that no character acts as a shortcut.
func (s *Session) Submit(ctx context.Context, text string, pause time.Duration, delivery Delivery) (Settled, error) {
	_, modes, err := s.prepareInput(ctx, text, delivery.Settle)
	if err != nil {
		return Settled{}, err
	}
	return s.enterPrompt(ctx, text, modes, pause, delivery)
}

// SubmitAny is Submit for a text that may also be a command, such as ":wq". An editor would insert a pasted command
// into its buffer, so a command is typed.
func (s *Session) SubmitAny(ctx context.Context, text string, pause time.Duration, delivery Delivery) (Settled, error) {
	view, modes, err := s.prepareInput(ctx, text, delivery.Settle)
	if err != nil {
		return Settled{}, err
	}
	switch {
	case text == "" || !modes.BracketedPaste || s.process.Mode().LineMode:
		return s.enterPrompt(ctx, text, modes, pause, delivery)
	case isYesOrNo(text):
		// One key is too few to be taken for a paste, so it needs no pause.
		return s.typeCommands(ctx, text, 0, delivery)
	case mayBeCommand(text, view.Frame, modes):
		return s.typeCommands(ctx, text, pause, delivery)
	case view.Alternate || modes.Mouse != "":
		// A picker such as fzf filters in the background, and an early Enter would take an item of the old list.
		return s.pasteAndSettle(ctx, input.Paste(text, modes), delivery)
	default:
		return s.enterPrompt(ctx, text, modes, pause, delivery)
	}
}

func (s *Session) enterPrompt(
	ctx context.Context, text string, modes screen.Modes, pause time.Duration, delivery Delivery,
) (Settled, error) {
	if text != "" && (modes.BracketedPaste || s.process.Mode().LineMode) {
		return s.deliver(ctx, input.Paste(text, modes)+enterKey, delivery)
	}
	// The pause counts from when the program has read the text.
	typing := delivery.intermediate()
	typing.Settle.untilRead = true
	if err := s.typeAndPause(ctx, text, pause, typing); err != nil {
		return Settled{}, err
	}
	return s.deliver(ctx, enterKey, delivery)
}

// pasteAndSettle lets the program react to a paste before it presses Enter.
func (s *Session) pasteAndSettle(ctx context.Context, paste string, delivery Delivery) (Settled, error) {
	if _, err := s.deliver(ctx, paste, delivery.intermediate()); err != nil {
		return Settled{}, err
	}
	return s.deliver(ctx, enterKey, delivery)
}

// typeCommands types each line of text, and Enter after it. The pause counts from when the program has settled, since
// one that redraws for each key may act on the last long after it has read them all.
func (s *Session) typeCommands(
	ctx context.Context, text string, pause time.Duration, delivery Delivery,
) (Settled, error) {
	var result Settled
	lines := lineEnd.Split(text, -1)
	for index, line := range lines {
		if err := s.typeAndPause(ctx, line, pause, delivery.intermediate()); err != nil {
			return Settled{}, err
		}
		enter := delivery
		if index < len(lines)-1 {
			enter = delivery.intermediate()
		}
		var err error
		result, err = s.deliver(ctx, enterKey, enter)
		// A command such as "ZZ" ends the program without Enter, and that is no failure.
		onlyEnterIsLeft := strings.Join(lines[index+1:], "") == ""
		if onlyEnterIsLeft && !s.isRunning() {
			return Exited.result(), nil
		}
		if err != nil {
			return result, err
		}
	}
	return result, nil
}

// typeAndPause sends the text that comes before an Enter, if there is any.
func (s *Session) typeAndPause(ctx context.Context, text string, pause time.Duration, delivery Delivery) error {
	if text == "" {
		return nil
	}
	if _, err := s.deliverUntilRead(ctx, text, delivery); err != nil {
		return err
	}
	if err := sleep(ctx, pause, s.finished); err != nil {
		return fault.New(fault.Cancelled, "cancelled after the text was sent, before Enter")
	}
	return nil
}
