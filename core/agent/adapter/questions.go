package adapter

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

// minCutLabel is how many bytes of a label that ends in an ellipsis are needed to tell which one it is.
const minCutLabel = 30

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

// labels returns those of the options of all the questions.
func (q questions) labels() []string {
	var labels []string
	for _, asked := range q {
		for _, question := range asked {
			labels = append(labels, labelsOf(question)...)
		}
	}
	return labels
}

func labelsOf(question gjson.Result) []string {
	var labels []string
	for _, label := range question.Get("options.#.label").Array() {
		labels = append(labels, label.Str)
	}
	return labels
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
	for _, label := range labelsOf(question) {
		if indexOfLabel(dialog, label) < 0 {
			dialog.Unshown = append(dialog.Unshown, label)
		}
	}
	// The option that takes a text comes last, so it is the first to be out of view.
	dialog.TakesText = dialog.TakesText || question.Exists()
}

// find returns the question that a dialog shows. Of two, the longer may contain the shorter.
func (q questions) find(dialog *event.Dialog) gjson.Result {
	isShown := func(label string) bool { return indexOfLabel(dialog, label) >= 0 }
	var best gjson.Result
	for _, asked := range q {
		for _, question := range asked {
			text := wording(question.Get("question").Str)
			hasOptions := slices.ContainsFunc(labelsOf(question), isShown)
			fits := strings.Contains(wording(dialog.Text), text) && (hasOptions || !question.Get("options").Exists())
			if fits && len(text) > len(wording(best.Get("question").Str)) {
				best = question
			}
		}
	}
	return best
}

// indexOfLabel returns the index of the option that has a label, or else of one that shows the label's start and an
// ellipsis, or else -1.
func indexOfLabel(dialog *event.Dialog, label string) int {
	showsAll := func(option event.Option) bool { return !option.IsDone && option.Label == label }
	if index := slices.IndexFunc(dialog.Options, showsAll); index >= 0 {
		return index
	}
	return slices.IndexFunc(dialog.Options, func(option event.Option) bool {
		start, isCut := strings.CutSuffix(option.Label, "…")
		return isCut && len(start) >= minCutLabel && strings.HasPrefix(label, start)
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
