package agent

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/thread"
)

// The kinds of a Dialog.
const (
	Permission = string(event.Permission)
	Question   = string(event.Question)
	Input      = string(event.Input)
	Startup    = string(event.Startup)
)

// Dialog is a question on the agent's screen. It is also the value of the thread's interrupt.
type Dialog struct {
	// Kind says what is asked for: permission for a tool call, the answer to a question, a line of input for a
	// REPL's program, or a decision at startup such as whether to trust the directory.
	Kind string `json:"kind" enum:"permission,question,input,startup"`
	// Text is what the dialog says above its options. If the screen shows only a part of the tool call, a note in
	// brackets and the whole call come first.
	Text string `json:"text"`
	// Options are the labels of the possible answers. A dialog that asks for input has none.
	Options []string `json:"options"`
	// Multiple is true if any number of the options can be chosen.
	Multiple bool `json:"multiple,omitzero"`
	// TakesText is true if the answer can be a text of the caller's own.
	TakesText bool `json:"takes_text,omitzero"`
	// Tool is the call that the dialog is about, where that is known. It is never cut.
	Tool *thread.Part `json:"tool,omitzero"`
	// Truncated is true if the screen may lack a part of what an approval allows. The text then starts with a note.
	Truncated bool `json:"truncated,omitzero"`
}

// The notes in the text of a truncated dialog.
const (
	noteOnUnknownCall  = "[The start of this dialog may be off the screen, and its tool call is not known.]"
	noteOnOneCall      = "[The screen shows only a part of this call. The whole call is:]"
	noteOnSeveralCalls = "[The screen does not show which of these calls it asks about:]"
	noteOnScreen       = "[The screen shows:]"
)

func dialogOf(offer turn.Offered) *Dialog {
	dialog := &Dialog{Kind: string(offer.Kind), Text: offer.Dialog.Text, Options: offer.Dialog.Labels()}
	dialog.Multiple = offer.Dialog.Multiple
	dialog.TakesText = offer.Dialog.TakesText
	if len(offer.Calls) == 1 {
		dialog.Tool = &offer.Calls[0]
	}
	if offer.Truncated {
		dialog.Truncated = true
		dialog.Text = describeUnshown(offer.Calls) + "\n" + dialog.Text
	}
	return dialog
}

// describeUnshown returns what a reader needs besides the text of a truncated dialog.
func describeUnshown(calls []thread.Part) string {
	if len(calls) == 0 {
		return noteOnUnknownCall
	}
	lines := []string{noteOnOneCall}
	if len(calls) > 1 {
		lines = []string{noteOnSeveralCalls}
	}
	for _, call := range calls {
		lines = append(lines, call.ToolName)
		lines = append(lines, describeInput(gjson.ParseBytes(call.Input))...)
	}
	return strings.Join(append(lines, noteOnScreen), "\n")
}

// describeInput gives each argument by its name. A text stands as it is, because JSON's escapes are hard to read.
func describeInput(input gjson.Result) []string {
	if !input.IsObject() {
		return []string{input.String()}
	}
	var arguments []string
	for name, value := range input.ForEach {
		separator := ": "
		if strings.Contains(value.Str, "\n") {
			separator = ":\n"
		}
		arguments = append(arguments, name.Str+separator+value.String())
	}
	return arguments
}
