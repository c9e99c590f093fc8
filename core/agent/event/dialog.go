package event

import "slices"

// DialogKind says what a dialog is about.
type DialogKind string

// The kinds of dialog that a turn may stop at. Any other is unexpected.
const (
	Permission DialogKind = "permission"
	Question   DialogKind = "question"
	// Input is a program that waits for a line of text, away from its prompt.
	Input DialogKind = "input"
	// Startup is a dialog before the first prompt, such as whether to trust the directory.
	Startup DialogKind = "startup"
)

// Dialog is a question as the screen shows it.
type Dialog struct {
	Text string
	// MayLackStart says that the dialog's top was not found, so that Text may be only its end.
	MayLackStart bool
	Options      []Option
	// Marked is the index of the option that Enter would choose.
	Marked int
	// SideBySide says that the options stand in one row.
	SideBySide bool
	// Unshown has the labels of the options that a list has scrolled out of view.
	Unshown []string
	// Multiple says that the options have checkboxes, and TakesText that a text can be typed besides them.
	Multiple  bool
	TakesText bool
	// IsReview says that the dialog only sums up the answers to the questions before it, and waits for Enter.
	IsReview bool
}

// Option is one of a dialog's answers.
type Option struct {
	Label string
	// Approves says that the option allows just the one call, and Denies that it refuses the call.
	Approves bool
	Denies   bool
	Checked  bool
	// TakesText says that the option stands for a text of the user's own.
	TakesText bool
	// IsDone says that the option is no answer, but ends a question with checkboxes. It is the last one.
	IsDone bool
}

// Labels returns the options' labels. It is never nil.
func (d *Dialog) Labels() []string {
	labels := []string{}
	for _, option := range d.Options {
		if !option.IsDone {
			labels = append(labels, option.Label)
		}
	}
	return append(labels, d.Unshown...)
}

// Approval returns the index of the first option that approves, or -1.
func (d *Dialog) Approval() int {
	return slices.IndexFunc(d.Options, func(option Option) bool { return option.Approves })
}

// SameAs reports whether two dialogs differ in nothing but their mark. Either may be nil.
func (d *Dialog) SameAs(other *Dialog) bool {
	if d == nil || other == nil {
		return d == other
	}
	return d.Text == other.Text && slices.Equal(d.Options, other.Options) && slices.Equal(d.Unshown, other.Unshown)
}
