package session

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Handover is the state in which a program has left the terminal to whoever comes next.
type Handover struct {
	// Leftovers describes each setting that is not as the program found it, as in "the cursor is hidden".
	Leftovers []string
}

func (s *Session) handoverLocked(mode proc.Mode) *Handover {
	frame := s.terminal.Frame()
	modes := s.terminal.Modes()
	// A console and a closed terminal do not show the settings of the system's line editor.
	showsSettings := mode.MaxLineBytes > 0
	settings := []struct {
		isLeft      bool
		description string
	}{
		{showsSettings && !mode.LineMode, "line mode is off"},
		{showsSettings && !mode.Echo, "echo is off"},
		{mode.RawOutput, "a line feed does not return to the left edge"},
		{!frame.Cursor.Visible, "the cursor is hidden"},
		{frame.Alternate, "the alternate screen is shown"},
		{modes.Mouse != screen.MouseOff, "mouse reports are on"},
		{modes.Focus && !mode.Console, "focus reports are on"}, // A console asks for them itself.
		{modes.BracketedPaste, "bracketed paste is on"},
		{modes.ApplicationCursor, "the arrow keys are in application mode"},
		{modes.ApplicationKeypad, "the keypad is in application mode"},
		{modes.ModifyOtherKeys != 0, "modifyOtherKeys is on"},
		{modes.KittyFlags != 0, "the kitty keyboard protocol is on"},
		{frame.Palette != nil, "the palette is changed"},
	}
	handover := &Handover{}
	for _, setting := range settings {
		if setting.isLeft {
			handover.Leftovers = append(handover.Leftovers, setting.description)
		}
	}
	handover.Leftovers = append(handover.Leftovers, s.terminal.DrawingLeftovers()...)
	return handover
}

// IsRestored claims that the program has ended or is stopped, and has left the terminal as it found it. Its negation
// too needs the program to have handed the terminal over.
func IsRestored() Assertion {
	check := func(view View) (Finding, error) {
		switch {
		case view.Handover == nil && view.Exit == nil:
			return Finding{Undecided: true, Found: "the program is still running"}, nil
		case view.Handover == nil:
			return Finding{Undecided: true, Found: "its settings were not kept when the daemon restarted"}, nil
		case len(view.Handover.Leftovers) == 0:
			return Finding{Holds: true, Found: "it is as the program found it"}, nil
		default:
			return Finding{Found: strings.Join(view.Handover.Leftovers, ", ")}, nil
		}
	}
	return Assertion{Subject: "the terminal", Predicate: "be restored", Check: check}
}
