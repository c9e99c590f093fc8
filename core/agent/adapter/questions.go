package adapter

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

// questions has what the calls without a result ask the user, by each call's id. Most agents' tools for that take a
// list of questions in the same shape.
type questions map[string][]gjson.Result

func (q questions) follow(events []event.Event) {
	for _, each := range events {
		if wrapped, ok := each.(event.FromSubagent); ok {
			each = wrapped.Record
		}
		switch record := each.(type) {
		case event.ToolCalled:
			if asked := gjson.GetBytes(record.Input, "questions"); asked.IsArray() {
				q[record.CallID] = asked.Array()
			}
		case event.ToolReturned:
			delete(q, record.CallID)
		case event.TurnEnded:
			clear(q)
		}
	}
}

// complete adds to a dialog, which may be nil, what its call knows and the screen does not show.
func (q questions) complete(dialog *event.Dialog) {
	if dialog == nil || len(dialog.Options) == 0 || dialog.IsReview {
		return
	}
	question := q.find(dialog)
	for index, option := range dialog.Options {
		if placeholder := question.Get("placeholder"); placeholder.Exists() && option.Label == placeholder.Str {
			dialog.Options[index].TakesText = true
			dialog.TakesText = true
		}
	}
	for _, label := range question.Get("options.#.label").Array() {
		if indexOfLabel(dialog, label.Str) < 0 {
			dialog.Unshown = append(dialog.Unshown, label.Str)
		}
	}
	// The option that takes a text comes last, so it is the first to be out of view.
	dialog.TakesText = dialog.TakesText || question.Exists()
}

// find returns the question that a dialog shows. Of two, the longer may contain the shorter.
func (q questions) find(dialog *event.Dialog) gjson.Result {
	var best gjson.Result
	for _, asked := range q {
		for _, question := range asked {
			text := wording(question.Get("question").Str)
			hasOptions := slices.ContainsFunc(question.Get("options.#.label").Array(), func(label gjson.Result) bool {
				return indexOfLabel(dialog, label.Str) >= 0
			})
			fits := strings.Contains(wording(dialog.Text), text) && (hasOptions || !question.Get("options").Exists())
			if fits && len(text) > len(wording(best.Get("question").Str)) {
				best = question
			}
		}
	}
	return best
}

// minWrappedLabel is the length from which a label on the screen may be only the first row of the whole one.
const minWrappedLabel = 30

// indexOfLabel returns the index of the option that has a label, or -1.
func indexOfLabel(dialog *event.Dialog, label string) int {
	return slices.IndexFunc(dialog.Options, func(option event.Option) bool {
		shown := strings.TrimSuffix(option.Label, "…")
		isCut := len(shown) >= minWrappedLabel && strings.HasPrefix(label, shown)
		return !option.IsDone && (option.Label == label || isCut)
	})
}

// wording leaves the letters and digits of a text, which neither wrapping nor a tab's check mark changes.
func wording(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsLetter(char) || unicode.IsDigit(char) {
			return char
		}
		return -1
	}, text)
}
