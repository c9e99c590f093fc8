package model

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// The names that every reply can use.
const (
	// latestResult stands for the whole of the latest tool result.
	latestResult = "tool_result"
	// WorkspaceName stands for the directory in which the agent runs.
	WorkspaceName = "workspace"
)

var (
	placeholder = regexp.MustCompile(`\{\{(!*)(\w+)\}\}`)
	builtIn     = regexp.MustCompile(`\{\{(!*(?:` + latestResult + `|` + WorkspaceName + `)\}\})`)
	jsonString  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// Escape returns the text that a reply without captures must have for the model to say exactly the given one.
func Escape(text string) string { return builtIn.ReplaceAllString(text, "{{!$1") }

// filler puts values in the place of {{name}}, and {{name}} in the place of {{!name}}. It leaves a name that it does
// not know as it is.
type filler struct {
	request  *wire.Request
	captures map[string]*screen.Pattern
	// results are oldest first.
	results []string
	// failure is about a name that had no value.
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
		groups := placeholder.FindStringSubmatch(whole)
		name := groups[2]
		pattern, isCaptured := f.captures[name]
		switch {
		case !isCaptured && !builtIn.MatchString(whole):
			return whole
		case groups[1] != "":
			return strings.Replace(whole, "!", "", 1)
		case isCaptured:
			return f.capture(name, pattern)
		case name == WorkspaceName:
			return f.workspace()
		default:
			return f.latestResult()
		}
	})
}

func (f *filler) workspace() string {
	dir := workspaceOf(f.request)
	if dir == "" {
		f.failure = fault.New(fault.Unscripted, "the script uses {{workspace}}, but the request names no directory")
	}
	return dir
}

func (f *filler) latestResult() string {
	if len(f.results) == 0 {
		f.failure = fault.New(fault.Unscripted, "the script uses {{tool_result}}, but no tool has been called yet")
		return ""
	}
	return f.results[len(f.results)-1]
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
