package turn

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Subject is what a dialog asks about. A screen has room for only a part of a long call, and several calls may wait
// at once, so the dialog's text is compared with each of them.
type Subject struct {
	// Calls has the dialog's call. It has several if the screen does not tell them apart, and none if none is known.
	Calls []thread.Part
	// Truncated says that the dialog's text may lack a part of what an approval allows.
	Truncated bool
}

// subject returns what the dialog on the screen asks about.
func (m *Machine) subject() Subject {
	if dialogIsAboutNoCall(m) {
		return Subject{}
	}
	calls := m.conversation.PendingCalls()
	request := m.signals.request
	isCurrent := request.ToolName != "" && m.signals.unrequestedCall == ""
	if !callKnown(m) && isCurrent && json.Valid([]byte(request.Input)) {
		// The transcript has not come in time.
		calls = []thread.Part{{
			Type:     thread.ToolPart,
			ToolName: request.ToolName,
			Input:    json.RawMessage(request.Input),
			State:    thread.Running,
		}}
	}
	subject := findSubject(m.signals.screen.Dialog, calls, m.settings.ImpliedArguments)
	// An answer to a question allows nothing, and a dialog shows only one of a call's questions at a time.
	subject.Truncated = subject.Truncated && m.dialog.kind == event.Permission
	return subject
}

// findSubject picks the calls of which a dialog shows the most.
func findSubject(dialog *event.Dialog, calls []thread.Part, implied []string) Subject {
	var best []coverage
	for _, call := range calls {
		each := coverageOf(call, dialog.Text, implied)
		switch {
		case len(best) == 0 || each.shownBytes > best[0].shownBytes:
			best = []coverage{each}
		case each.shownBytes == best[0].shownBytes && !slices.ContainsFunc(best, each.isOfEqualCall):
			best = append(best, each)
		}
	}
	// A call that is all there explains a dialog that is all there better than a longer call does.
	whole := slices.DeleteFunc(slices.Clone(best), func(each coverage) bool { return !each.isWhole })
	if len(whole) > 0 && !dialog.MayLackStart {
		best = whole
	}

	subject := Subject{Truncated: dialog.MayLackStart}
	if len(best) > 0 {
		subject.Truncated = len(best) > 1 || !best[0].isWhole
	}
	for _, each := range best {
		subject.Calls = append(subject.Calls, each.call)
	}
	return subject
}

// coverage is how much of the texts in a call's input a dialog shows.
type coverage struct {
	call       thread.Part
	shownBytes int
	isWhole    bool
}

func (c coverage) isOfEqualCall(other coverage) bool { return areEqual(c.call, other.call) }

func areEqual(call, other thread.Part) bool {
	return call.ToolName == other.ToolName && bytes.Equal(call.Input, other.Input)
}

// coverageOf lets each character of the dialog stand for only one of the call, so that a line that is off the screen
// cannot hide behind a visible one that contains it.
func coverageOf(call thread.Part, dialogText string, implied []string) coverage {
	lines := linesIn(gjson.ParseBytes(call.Input), implied)
	slices.SortFunc(lines, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	unclaimed := WithoutLayout(dialogText)
	found := coverage{call: call, isWhole: true}
	for _, line := range lines {
		before, after, isShown := strings.Cut(unclaimed, line)
		if !isShown {
			found.isWhole = false
			continue
		}
		found.shownBytes += len(line)
		unclaimed = before + " " + after
	}
	return found
}

// linesIn returns the lines of all texts in a JSON value, without their layout. It skips the given keys of an object.
func linesIn(value gjson.Result, skippedKeys []string) []string {
	var lines []string
	if value.IsObject() || value.IsArray() {
		for key, member := range value.ForEach {
			if !slices.Contains(skippedKeys, key.Str) {
				lines = append(lines, linesIn(member, nil)...)
			}
		}
		return lines
	}
	for line := range strings.Lines(value.Str) {
		if bare := WithoutLayout(line); bare != "" {
			lines = append(lines, bare)
		}
	}
	return lines
}

// WithoutLayout drops what a program adds or changes when it wraps a text and draws a box around it.
func WithoutLayout(text string) string {
	return strings.Map(func(char rune) rune {
		isBoxDrawing := char >= '\u2500' && char <= '\u259f'
		if isBoxDrawing || unicode.IsSpace(char) {
			return -1
		}
		return char
	}, text)
}
