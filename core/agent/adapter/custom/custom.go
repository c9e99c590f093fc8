// Package custom is the adapter of an agent that only its profile describes. Its state comes from its OSC 7501
// reports or from the screen. Its messages come from its transcript if the profile has records, and otherwise its
// reply is what it has printed.
package custom

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/session"
)

// questionRows is how many rows above the cursor make the text of a dialog without options.
const questionRows = 10

type custom struct {
	adapter.Adapter
	profile  *profile.Profile
	terminal adapter.Terminal

	// found is what the profile's patterns have found on the screen, and reported is what was made of that.
	found     event.ScreenChanged
	reported  event.ScreenChanged
	changedAt time.Time
	// printed is nil outside our turns, and for an agent with records.
	printed *printedReply
}

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter {
	return &custom{Adapter: adapter.NewCodingAgent(setup, format{setup.Profile.Records}), profile: setup.Profile}
}

func (c *custom) Settings() turn.Settings {
	settings := c.Adapter.Settings()
	isHooks := func(source turn.Source) bool { return source == turn.FromHooks }
	settings.Sources = slices.DeleteFunc(settings.Sources, isHooks)
	settings.RecordsNoEnd = true
	settings.RecordsNoCalls = c.profile.Records.Calls == ""
	settings.MayStartWithPrompt = false // No hook would tell.
	return settings
}

func (c *custom) Attach(terminal adapter.Terminal) {
	c.terminal = terminal
	c.Adapter.Attach(terminal)
}

func (c *custom) Send(ctx context.Context, input turn.Input) error {
	if submit, ok := input.(turn.Submit); ok && c.profile.Records.Reply == "" {
		before, err := c.terminal.View(maxReplyRows)
		if err != nil {
			return err
		}
		c.printed = newPrintedReply(c.profile, submit.Text, before.Frame)
	}
	return c.Adapter.Send(ctx, input)
}

func (c *custom) Observe(view session.View, phase turn.Phase) []event.Event {
	var events []event.Event
	hasChanged := false
	isBlocked := false
	for _, each := range c.Adapter.Observe(view, phase) {
		switch each := each.(type) {
		case event.ScreenChanged:
			c.found = each
			c.changedAt = time.Now()
			hasChanged = true
			continue
		case event.StatusReported:
			isBlocked = each.Activity == event.Blocked
		}
		events = append(events, each)
	}
	screen := c.readScreen(view, isBlocked)
	if hasChanged || !reflect.DeepEqual(screen, c.reported) {
		c.reported = screen
		events = append(events, screen)
	}
	return append(events, c.readReply(phase, hasChanged)...)
}

// readScreen makes do with fewer patterns than a built-in profile has.
func (c *custom) readScreen(view session.View, isBlocked bool) event.ScreenChanged {
	screen := c.found
	// A prompt's pattern may be written as a REPL's is.
	screen.AtPrompt = screen.AtPrompt || c.profile.Prompt.Matches(view.BeforeCursor())
	if isBlocked && !c.profile.Dialog.IsSet() {
		screen.DialogShown = true
		screen.Dialog = adapter.ReadDialog(c.profile, view.Frame)
	}
	// One marked row is more likely an earlier prompt than a list.
	if screen.Dialog != nil && len(screen.Dialog.Options) == 1 && !screen.Dialog.IsReview {
		screen.Dialog = nil
	}
	isStill := time.Since(c.changedAt) >= c.profile.Debounce()/2
	if screen.DialogShown && screen.Dialog == nil && isStill {
		screen.Dialog = questionAtEnd(view.Lines())
	}
	return screen
}

// questionAtEnd is a dialog that waits for a line, such as "Run it? [y/n]".
func questionAtEnd(lines []string) *event.Dialog {
	filled := slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	last := filled[max(0, len(filled)-questionRows):]
	return &event.Dialog{Text: strings.Join(last, "\n"), MayLackStart: len(last) < len(filled)}
}

func (c *custom) readReply(phase turn.Phase, hasChanged bool) []event.Event {
	if phase != turn.InTurn {
		c.printed = nil
	}
	if c.printed == nil {
		return nil
	}
	var events []event.Event
	if !c.printed.promptReported {
		c.printed.promptReported = true
		events = append(events, event.PromptRecorded{Text: c.printed.prompt})
	}
	if !hasChanged || c.reported.DialogShown {
		return events
	}
	view, err := c.terminal.View(maxReplyRows)
	if err != nil {
		return events // The next observation fails too, and reports it.
	}
	if text := c.printed.read(view.Frame); text != c.printed.text {
		c.printed.text = text
		events = append(events, event.OutputGrew{Text: text})
	}
	return events
}
