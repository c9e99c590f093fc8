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

// Answer is a reply to a dialog: yes or no, or else options and a text of the caller's own. Where a dialog has no
// options, a single one counts as the text, and comes before yes or no.
type Answer struct {
	Approve *bool
	// Options are labels, or parts of them. An empty list that is not nil checks none of a question's boxes.
	Options []string
	Text    *string
}

// choice is what an answer means for one dialog: the deny key, a line to type, a question to fill in, or an option.
type choice struct {
	isDenial bool
	isLine   bool
	line     string
	fill     *Fill
	option   int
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
	line, isOneLine := answer.line()
	wantsLine := kind == event.Input || len(dialog.Options) == 0
	switch {
	case wantsLine && isOneLine && dialog.TakesText:
		return choice{fill: &Fill{Text: line}}, nil
	case wantsLine && isOneLine:
		return choice{isLine: true, line: line}, nil
	case answer.Approve != nil && !*answer.Approve && !answer.namesOption(kind, dialog):
		return choice{isDenial: true, denies: true}, nil
	case wantsLine:
		return choice{}, refusal("the program asks for one line of text")
	case answer.Approve != nil && !answer.namesOption(kind, dialog):
		return chooseOption(dialog.Approval(), dialog)
	default:
		return resolveOptions(answer, dialog)
	}
}

// Texts returns the options, and then the text if there is one.
func (a Answer) Texts() []string {
	if a.Text == nil {
		return a.Options
	}
	return append(slices.Clone(a.Options), *a.Text)
}

// line returns the answer as one line of text, if it is that.
func (a Answer) line() (line string, ok bool) {
	texts := a.Texts()
	if len(texts) != 1 {
		return "", false
	}
	return texts[0], !strings.ContainsAny(texts[0], "\r\n")
}

// namesOption reports whether an answer such as a thread's "deny" is the label of one of a question's options.
func (a Answer) namesOption(kind event.DialogKind, dialog *event.Dialog) bool {
	return kind == event.Question && len(a.Options) == 1 && slices.Contains(dialog.Labels(), a.Options[0])
}

func resolveOptions(answer Answer, dialog *event.Dialog) (choice, error) {
	if err := checkShape(answer, dialog); err != nil {
		return choice{}, err
	}
	fill := &Fill{}
	if answer.Text != nil {
		fill.Text = *answer.Text
	}
	labels := dialog.Labels()
	for _, wanted := range answer.Options {
		index := findLabel(labels, wanted)
		if index < 0 || wanted == "" {
			return choice{}, fitsNoOption(dialog)
		}
		fill.Labels = append(fill.Labels, labels[index])
	}
	for _, option := range dialog.Options {
		if !option.TakesText || !slices.Contains(fill.Labels, option.Label) {
			continue
		}
		if option.Denies { // The option would wait for a reason, which the deny key does without.
			return choice{isDenial: true, denies: true}, nil
		}
		return choice{}, refusal("the option %s stands for a text of your own", fault.Quote(option.Label)).
			Suggest("Leave it out, and give the answer as text.")
	}
	if dialog.Multiple || answer.Text != nil || len(dialog.Unshown) > 0 {
		return choice{fill: fill}, nil
	}
	return chooseOption(slices.Index(labels, fill.Labels[0]), dialog)
}

// checkShape refuses more answers than the dialog takes, and a text that cannot be typed into it.
func checkShape(answer Answer, dialog *event.Dialog) error {
	count := len(answer.Texts())
	switch {
	case answer.Text == nil && answer.Options == nil:
		return fitsNoOption(dialog)
	case !dialog.Multiple && count != 1:
		return refusal("the dialog takes one answer, not %d", count)
	case answer.Text == nil:
		return nil
	case !dialog.TakesText:
		return refusal("the dialog takes no text").Suggest("Answer with one of: %q", dialog.Labels())
	case strings.TrimSpace(*answer.Text) == "" || strings.ContainsAny(*answer.Text, "\r\n"):
		return refusal("the text must be one line, and not empty")
	default:
		return nil
	}
}

func chooseOption(index int, dialog *event.Dialog) (choice, error) {
	if index < 0 || dialog.Multiple {
		return choice{}, fitsNoOption(dialog)
	}
	return choice{option: index, denies: dialog.Options[index].Denies}, nil
}

func refusal(format string, args ...any) *fault.Error {
	return fault.New(fault.InvalidInput, format+"; nothing was typed", args...)
}

func fitsNoOption(dialog *event.Dialog) error {
	advice := "Answer with one of: %q"
	if dialog.TakesText {
		advice += ", or give an answer of your own as text."
	}
	return refusal("the answer fits none of the dialog's options, or several").
		Suggest(advice, dialog.Labels()).
		With("options", dialog.Labels())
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

// ArrowToward returns the key that moves a dialog's mark closer to an option.
func ArrowToward(dialog *event.Dialog, option int) Key {
	back, forward := Up, Down
	if dialog.SideBySide {
		back, forward = Left, Right
	}
	if option < dialog.Marked {
		return back
	}
	return forward
}
