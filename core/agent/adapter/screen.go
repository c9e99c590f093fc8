package adapter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
)

// readScreen applies a profile's patterns to a screen. They see it without its blank rows, so that a pattern can
// count rows from the bottom.
func readScreen(p *profile.Profile, lines []string, cols int) event.ScreenChanged {
	filled := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
	text := strings.Join(filled, "\n")
	found := event.ScreenChanged{
		Cols:        cols,
		Busy:        p.Busy.Matches(text),
		AtPrompt:    p.Prompt.Matches(text),
		DialogShown: p.Dialog.Matches(text),
	}
	if found.DialogShown {
		found.Dialog = readDialog(p, lines)
	}
	if groups := p.Failure.Groups(text); groups != nil {
		firstGroup := cmp.Or(groups[1:]...)
		found.Failure = cmp.Or(firstGroup, groups[0], "see the screen")
	}
	for _, line := range filled {
		if groups := p.UnknownCommand.Groups(line); len(groups) > 1 {
			found.UnknownCommands = append(found.UnknownCommands, groups[1])
		}
	}
	return found
}
