package adapter

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

// readScreen applies a profile's patterns to a screen. They see it without its blank rows, so that a pattern can
// count rows from the bottom.
func readScreen(dialogs dialogReader, lines []string) event.ScreenChanged {
	p := dialogs.profile
	filled := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
	text := strings.Join(filled, "\n")
	found := event.ScreenChanged{
		Cols:        dialogs.cols,
		Busy:        p.Busy.Matches(text),
		AtPrompt:    p.Prompt.Matches(text),
		DialogShown: p.Dialog.Matches(text),
	}
	if groups := p.InputBox.Groups(text); groups != nil {
		found.InputBox = groups[0]
	}
	if found.DialogShown {
		found.Dialog = dialogs.read(lines)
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

// Paint tells when the screen has caught up with the end of a turn that the agent has reported in another way.
type Paint struct {
	isBusy    bool
	wasBusy   bool
	changedAt time.Time
}

// Begin notes the start of a turn.
func (p *Paint) Begin(now time.Time) {
	p.wasBusy = p.isBusy
	p.changedAt = now
}

// Note takes in a change of the screen.
func (p *Paint) Note(screen event.ScreenChanged, now time.Time) {
	p.isBusy = screen.Busy || screen.DialogShown
	p.wasBusy = p.wasBusy || p.isBusy
	p.changedAt = now
}

// ShowsEnd reports whether the screen no longer shows the turn's work. A short turn may never be drawn as busy, and
// then the screen has to be still.
func (p *Paint) ShowsEnd(now time.Time, debounce time.Duration) bool {
	return !p.isBusy && (p.wasBusy || now.Sub(p.changedAt) >= debounce)
}
