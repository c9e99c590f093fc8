package turn

import (
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// maxMoves bounds the arrow keys of one answer.
const maxMoves = 30

// dialogNotes are what the machine remembers about one dialog.
type dialogNotes struct {
	kind event.DialogKind
	// startsBefore is the status's count from when the dialog was announced.
	startsBefore int
	// drawing is the dialog's number on the screen. It and drawnAt are zero until the dialog has been drawn.
	drawing int
	drawnAt time.Time

	// offered is the dialog as the callers were shown it. The three fields after it are from that moment.
	offered         *event.Dialog
	call            *thread.Part
	requestsBefore  int
	unrequestedCall string

	// isAboutPlan says that the dialog has followed the end of a turn with a plan.
	isAboutPlan bool

	answer *choice
	// moves counts the arrow keys, and markBefore is where the mark was before the latest one.
	moves      int
	markBefore int
	// confirmed says that the last key of the answer has been pressed.
	confirmed bool
}

// Answer is a reply to a dialog: yes or no, or else an option's label. To an Input dialog, Text comes first.
type Answer struct {
	Approve *bool
	Text    *string
}

// choice is what an answer means for one dialog: the deny key, an option or a line to type.
type choice struct {
	isDenial bool
	option   int
	line     string
	// denies says that the choice refuses the call, by the deny key or by an option.
	denies bool
}

// Answer answers the dialog that was offered. To deny a program a line of text is to interrupt it.
func (m *Machine) Answer(answer Answer) error {
	chosen, err := resolve(answer, m.dialog.kind, m.dialog.offered)
	switch {
	case err != nil:
		return err
	case m.dialog.kind == event.Input && chosen.isDenial:
		m.Cancel()
	default:
		m.dialog.answer = &chosen
	}
	return nil
}

func resolve(answer Answer, kind event.DialogKind, dialog *event.Dialog) (choice, error) {
	isOneLine := answer.Text != nil && !strings.ContainsAny(*answer.Text, "\r\n")
	option := -1
	switch {
	case kind == event.Input && isOneLine:
		return choice{line: *answer.Text}, nil
	case answer.Approve != nil && !*answer.Approve:
		return choice{isDenial: true, denies: true}, nil
	case kind == event.Input:
		return choice{}, fault.New(fault.InvalidInput, "the program asks for one line of text; nothing was typed")
	case answer.Approve != nil:
		option = dialog.Approval()
	case answer.Text != nil && *answer.Text != "":
		option = findLabel(dialog.Labels(), *answer.Text)
	}
	if option < 0 {
		const message = "the answer fits none of the dialog's options, or several; nothing was typed"
		return choice{}, fault.New(fault.InvalidInput, message).
			Suggest("Answer with one of: %q", dialog.Labels()).
			With("options", dialog.Labels())
	}
	return choice{option: option, denies: dialog.Options[option].Denies}, nil
}

// findLabel returns the index of the label that is the text, or else of the only one that contains it in any
// letter case, or else -1.
func findLabel(labels []string, text string) int {
	if exact := slices.Index(labels, text); exact >= 0 {
		return exact
	}
	hasText := func(label string) bool { return strings.Contains(strings.ToLower(label), strings.ToLower(text)) }
	first := slices.IndexFunc(labels, hasText)
	if slices.ContainsFunc(labels[first+1:], hasText) {
		return -1
	}
	return first
}

// arrowToward returns the key that moves a dialog's mark closer to an option.
func arrowToward(dialog *event.Dialog, option int) Key {
	back, forward := Up, Down
	if dialog.SideBySide {
		back, forward = Left, Right
	}
	if option < dialog.Marked {
		return back
	}
	return forward
}
