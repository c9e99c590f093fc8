package xterm

import (
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

const (
	// maxKittyDepth bounds the stack of keyboard flags. A further push drops the oldest entry.
	maxKittyDepth = 16
	allKittyFlags = 0b11111
)

// Modes implements term.Emulator.
func (t *Terminal) Modes() screen.Modes {
	modes := t.input
	modes.AlternateScroll = t.input.AlternateScroll && !t.onMain()
	if depth := len(t.kittyFlags); depth > 0 {
		modes.KittyFlags = t.kittyFlags[depth-1]
	}
	return modes
}

// modifyKeys sets, disables or reports xterm's modifyOtherKeys (XTMODKEYS, XTQMODKEYS).
func (t *Terminal) modifyKeys(s *parser.Sequence) {
	const otherKeysResource, highestLevel = 4, 2
	isSet := s.Prefix == '>' && s.Final == 'm'
	resetsAll := isSet && s.Len() == 0
	if s.Param(0) != otherKeysResource && !resetsAll {
		return
	}
	switch {
	case isSet:
		t.input.ModifyOtherKeys = min(s.Param(1), highestLevel)
	case s.Final == 'n':
		t.input.ModifyOtherKeys = 0
	default:
		t.reply("\x1b[>4;%dm", t.input.ModifyOtherKeys)
	}
}

// kittyKeyboard pushes, pops, sets or reports the flags of the kitty keyboard protocol.
func (t *Terminal) kittyKeyboard(s *parser.Sequence) {
	const addFlags, removeFlags = 2, 3
	given := s.Param(0) & allKittyFlags
	current := t.Modes().KittyFlags
	depth := len(t.kittyFlags)
	switch s.Prefix {
	case '>':
		t.kittyFlags = pushBounded(t.kittyFlags, given, maxKittyDepth)
	case '<':
		t.kittyFlags = t.kittyFlags[:max(0, depth-s.Count(0))]
	case '?':
		t.reply("\x1b[?%du", current)
	case '=':
		switch s.Count(1) {
		case addFlags:
			given |= current
		case removeFlags:
			given = current &^ given
		}
		t.kittyFlags = append(t.kittyFlags[:max(0, depth-1)], given)
	}
}

// pushBounded appends to a list that keeps only its newest limit entries.
func pushBounded[T any](list []T, entry T, limit int) []T {
	excess := max(0, len(list)+1-limit)
	return append(list[excess:], entry)
}
