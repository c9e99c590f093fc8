package model

import (
	"encoding/json"
	"regexp"
	"slices"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// latestResult is the name that stands for the whole of the latest tool result.
const latestResult = "tool_result"

var (
	placeholder = regexp.MustCompile(`\{\{(\w+)\}\}`)
	jsonString  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// filler puts parts of tool results in the place of {{name}}. It leaves any other name as it is.
type filler struct {
	captures map[string]*screen.Pattern
	// results are oldest first.
	results []string
	// failure is about the first name that had no value.
	failure *fault.Error
}

func (f *filler) reply(reply Reply) Reply {
	reply.Thinking = f.text(reply.Thinking)
	reply.Text = f.text(reply.Text)
	reply.Actions = slices.Clone(reply.Actions)
	for index, action := range reply.Actions {
		reply.Actions[index] = f.action(action)
	}
	return reply
}

// action fills in every string of an action, by way of its encoding, so that a value always stays inside its string.
func (f *filler) action(action Action) Action {
	encoded, _ := json.Marshal(action) // A tool's input was checked when it was decoded.
	if !placeholder.Match(encoded) {
		return action
	}
	encoded = jsonString.ReplaceAllFunc(encoded, func(quoted []byte) []byte {
		var text string
		_ = json.Unmarshal(quoted, &text)
		filled, _ := json.Marshal(f.text(text))
		return filled
	})
	var filled Action
	_ = json.Unmarshal(encoded, &filled)
	return filled
}

func (f *filler) text(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(whole string) string {
		name := placeholder.FindStringSubmatch(whole)[1]
		pattern, isCaptured := f.captures[name]
		switch {
		case isCaptured:
			return f.capture(name, pattern)
		case name != latestResult:
			return whole
		case len(f.results) == 0:
			f.failure = fault.New(fault.Unscripted, "the script uses %s, but no tool has been called yet", whole)
			return ""
		default:
			return f.results[len(f.results)-1]
		}
	})
}

// capture returns the pattern's first group, or else its whole match, in the newest result that has it.
func (f *filler) capture(name string, pattern *screen.Pattern) string {
	for _, result := range slices.Backward(f.results) {
		if groups := pattern.Groups(result); groups != nil {
			return groups[min(1, len(groups)-1)]
		}
	}
	f.failure = fault.New(fault.Unscripted, "the script captures %s with %s, but no tool result matches", name, pattern)
	if len(f.results) > 0 {
		f.failure = f.failure.Suggest("The latest result is %s.", fault.Quote(f.results[len(f.results)-1]))
	}
	return ""
}
