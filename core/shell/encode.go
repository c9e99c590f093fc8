package shell

import (
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
)

// pythonPrompt matches the prompts of Python and IPython, where only a blank line ends a block.
var pythonPrompt = regexp.MustCompile(`(>>>|^In \[\d+\]:) $`)

// encodeLine returns the keys that put a command into a line editor without running it.
func encodeLine(command string, at prompt) (string, error) {
	// The final line end is dropped, because Enter follows.
	line := strings.TrimRight(command, "\r\n")
	canPaste := at.Modes.BracketedPaste
	if canPaste && pythonPrompt.MatchString(at.text) && strings.ContainsAny(command, "\r\n") {
		line += "\n"
	}
	switch {
	case wouldLoseTab(line, at):
		const message = "this program's line editor would not take the tab as text; nothing was sent"
		return "", fault.New(fault.InvalidInput, message).Suggest("Write the tab as an escape, as printf takes it.")
	case canPaste && strings.ContainsAny(line, "\t\r\n"):
		return input.Paste(line, at.Modes), nil
	case strings.ContainsAny(line, "\r\n"):
		const message = "this program has no bracketed paste, so it would run each line of the input by itself"
		return "", fault.New(fault.InvalidInput, message).Suggest("Call exec once for each line.")
	default:
		return line, nil
	}
}

var tabAfterText = regexp.MustCompile(`\S *\t`)

// wouldLoseTab reports whether a line editor would take a tab of the line as the key for completion, or drop it.
func wouldLoseTab(line string, at prompt) bool {
	switch {
	case at.Mode.LineMode || !strings.Contains(line, "\t"):
		return false
	case at.Modes.BracketedPaste:
		// fish drops the tabs of a paste, which does no harm only where they indent a line.
		return at.programName() == "fish" && tabAfterText.MatchString(line)
	default:
		// Python's line editor takes the tabs that indent a line as text.
		return !continuation.MatchString(at.text) || tabAfterText.MatchString(line)
	}
}
