package input

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// The progressive enhancements of the kitty keyboard protocol (sw.kovidgoyal.net/kitty/keyboard-protocol).
const (
	kittyDisambiguate = 1 << iota
	kittyEvents
	kittyAlternates
	kittyAllKeys
	kittyText
)

// The event types, as they follow the modifiers. A press needs none.
const (
	pressEvent   = ""
	repeatEvent  = ":2"
	releaseEvent = ":3"
)

func usesKitty(modes screen.Modes) bool {
	return modes.KittyFlags&(kittyDisambiguate|kittyEvents|kittyAllKeys) != 0
}

// encodeKitty returns the bytes of one event, or "" if the program has not asked for it.
func (k Key) encodeKitty(modes screen.Modes, event string) string {
	flags := modes.KittyFlags
	reportsAllKeys := flags&kittyAllKeys != 0
	keepsLegacyBytes := k.keepsLegacyBytes() && !reportsAllKeys
	if event == releaseEvent {
		if keepsLegacyBytes || flags&kittyEvents == 0 {
			return ""
		}
		return k.kittySequence(flags, event, "")
	}
	if flags&kittyEvents == 0 {
		event = pressEvent
	}

	typesText := k.isPrintable() && !k.modifiers.hasAny(Alt|Ctrl|Super)
	switch {
	case keepsLegacyBytes:
		return k.encodeCharacter(modes)
	case typesText && !reportsAllKeys:
		return string(k.typed())
	case typesText && flags&kittyText != 0:
		return k.kittySequence(flags, event, strconv.Itoa(int(k.typed())))
	default:
		return k.kittySequence(flags, event, "")
	}
}

// keepsLegacyBytes reports whether the key is a plain Enter, Tab or Backspace. The protocol leaves these as they are,
// so that a user can still type "reset" after a program has crashed.
func (k Key) keepsLegacyBytes() bool {
	if k.isKeypad() || k.modifiers != 0 {
		return false
	}
	return k.char == '\r' || k.char == '\t' || k.char == backspace
}

// kittySequence writes CSI key:shifted ; modifiers:event ; text final, without trailing defaults.
func (k Key) kittySequence(flags int, event, text string) string {
	number, final := k.number, k.final
	switch {
	case k.char != 0:
		number, final = cmp.Or(k.kitty, int(k.char)), 'u'
	case final == 'R': // The legacy form of F3 looks like a cursor position report.
		number, final = 13, '~'
	}
	key := strconv.Itoa(max(1, number))
	if flags&kittyAlternates != 0 && k.typed() != k.char {
		key += ":" + strconv.Itoa(int(k.typed()))
	}
	modifiers := ""
	if k.modifiers != 0 || event != "" {
		modifiers = strconv.Itoa(int(k.modifiers)+1) + event
	}
	if number == 0 && modifiers == "" {
		key = ""
	}
	params := strings.TrimRight(key+";"+modifiers+";"+text, ";")
	return fmt.Sprintf("\x1b[%s%c", params, final)
}
