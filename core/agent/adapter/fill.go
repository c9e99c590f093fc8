package adapter

import (
	"context"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	// maxMoves bounds the arrow keys on the way to one option.
	maxMoves = 30
	// echoedChars is how much of a typed text's end must show, since a field may scroll.
	echoedChars = 10
)

// form works one question. It sends a key only when the screen shows the effect of the one before.
type form struct {
	*codingAgent
	keys profile.Question
	// question is the wording of the dialog's text, and dialog is its latest state.
	question string
	dialog   *event.Dialog
	// placeholder is the label of the option that takes a text, if the call has chosen one.
	placeholder string
}

// fill leaves a question so that one more key sends the answer.
func (c *codingAgent) fill(ctx context.Context, answer turn.Fill) error {
	f := &form{codingAgent: c, keys: c.profile.Question}
	if err := c.await(ctx, "the answer to its question", f.start); err != nil {
		return err
	}
	switch {
	case f.dialog.Multiple:
		return f.checkBoxes(ctx, answer)
	case len(answer.Labels) > 0:
		return f.moveTo(ctx, fault.Quote(answer.Labels[0]), labelled(answer.Labels[0]))
	default:
		return f.typeText(ctx, answer.Text)
	}
}

func (f *form) readDialog(view session.View) *event.Dialog {
	return f.dialogReader(view).read(markedLines(f.profile, view.Frame))
}

func (f *form) start(view session.View) bool {
	f.dialog = f.readDialog(view)
	if f.dialog == nil {
		return false
	}
	f.question = wording(f.dialog.Text)
	f.placeholder = f.questions.find(f.dialog).Get("placeholder").Str
	return true
}

// until waits for a state of the same question.
func (f *form) until(ctx context.Context, inputName string, holds func(*event.Dialog) bool) error {
	return f.await(ctx, inputName, func(view session.View) bool {
		dialog := f.readDialog(view)
		if dialog == nil || len(dialog.Options) == 0 || !strings.HasPrefix(wording(dialog.Text), f.question) {
			return false
		}
		f.dialog = dialog
		return holds(dialog)
	})
}

// finder returns the index of an option in a dialog, or -1.
type finder func(*event.Dialog) int

func labelled(label string) finder {
	return func(dialog *event.Dialog) int { return indexOfLabel(dialog, label) }
}

func findDone(dialog *event.Dialog) int {
	return slices.IndexFunc(dialog.Options, func(option event.Option) bool { return option.IsDone })
}

func (f *form) findOther(dialog *event.Dialog) int {
	return slices.IndexFunc(dialog.Options, func(option event.Option) bool {
		return option.TakesText || option.Label == f.placeholder
	})
}

// moveTo looks downward for an option that is out of view. Such lists start again at their top.
func (f *form) moveTo(ctx context.Context, name string, find finder) error {
	for range maxMoves {
		before := f.dialog
		index := find(before)
		if index == before.Marked {
			return nil
		}
		key := turn.Down
		if index >= 0 {
			key = turn.ArrowToward(before, index)
		}
		if err := Press(ctx, f.terminal, f.profile, key); err != nil {
			return err
		}
		hasMoved := func(dialog *event.Dialog) bool {
			return dialog.Marked != before.Marked || dialog.Options[0].Label != before.Options[0].Label
		}
		if err := f.until(ctx, "the arrow keys", hasMoved); err != nil {
			return err
		}
	}
	return fault.New(fault.AgentFailed, "%s shows no option for %s, so no answer was sent", f.profile.Name, name)
}

func (f *form) checkBoxes(ctx context.Context, answer turn.Fill) error {
	// A box may be checked from the start.
	for _, label := range f.dialog.Labels() {
		index := indexOfLabel(f.dialog, label)
		if index >= 0 && f.dialog.Options[index].Checked && !slices.Contains(answer.Labels, label) {
			if err := f.setBox(ctx, label, false); err != nil {
				return err
			}
		}
	}
	for _, label := range answer.Labels {
		if err := f.setBox(ctx, label, true); err != nil {
			return err
		}
	}
	if answer.Text != "" {
		if err := f.addText(ctx, answer.Text); err != nil {
			return err
		}
	}
	if !f.keys.Done.IsSet() {
		return nil
	}
	return f.moveTo(ctx, "the end of the question", findDone)
}

func (f *form) setBox(ctx context.Context, label string, checked bool) error {
	if err := f.moveTo(ctx, fault.Quote(label), labelled(label)); err != nil {
		return err
	}
	isSet := func(dialog *event.Dialog) bool { return dialog.Options[dialog.Marked].Checked == checked }
	if isSet(f.dialog) {
		return nil
	}
	if _, err := f.terminal.Press(ctx, f.keys.ToggleKey, keyDelivery); err != nil {
		return err
	}
	return f.until(ctx, "the key that checks an option", isSet)
}

// addText types a text besides the checked options.
func (f *form) addText(ctx context.Context, text string) error {
	if err := f.typeText(ctx, text); err != nil {
		return err
	}
	return f.pressForChange(ctx, f.keys.CloseKey, "the key that ends a text")
}

func (f *form) typeText(ctx context.Context, text string) error {
	if len(f.dialog.Options) > 0 {
		if err := f.moveTo(ctx, "a text of your own", f.findOther); err != nil {
			return err
		}
		if err := f.pressForChange(ctx, f.keys.OpenKey, "the key that opens a text field"); err != nil {
			return err
		}
	}
	before, err := f.terminal.View(0)
	if err != nil || text == "" {
		return err
	}
	if _, err := f.terminal.Paste(ctx, text, keyDelivery); err != nil {
		return err
	}
	isPainted := func(view session.View) bool { return showsPaste(before, view, text) }
	return f.await(ctx, "the text of the answer", isPainted)
}

// showsPaste reports whether the rows that have changed show the end of a text, or a note in place of a long one.
func showsPaste(before, after session.View, text string) bool {
	earlier := before.Lines()
	var changed []string
	for row, line := range after.Lines() {
		if row >= len(earlier) || line != earlier[row] {
			changed = append(changed, line)
		}
	}
	shown := wording(strings.Join(changed, ""))
	return len(changed) > 0 && (strings.Contains(shown, endOf(text)) || strings.Contains(shown, "Paste"))
}

// endOf returns the last of a text's letters and digits.
func endOf(text string) string {
	chars := []rune(wording(text))
	return string(chars[max(0, len(chars)-echoedChars):])
}

// pressForChange presses keys, if the profile has any, and waits for the screen to change.
func (f *form) pressForChange(ctx context.Context, keys profile.Keys, name string) error {
	before, err := f.terminal.View(0)
	if err != nil || len(keys) == 0 {
		return err
	}
	if _, err := f.terminal.Press(ctx, keys, keyDelivery); err != nil {
		return err
	}
	return f.await(ctx, name, func(view session.View) bool { return view.Hash() != before.Hash() })
}
