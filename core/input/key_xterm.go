package input

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Encode returns the bytes that pressing and releasing the key sends.
func (k Key) Encode(modes screen.Modes) string {
	switch {
	case usesKitty(modes):
		return k.encodeKitty(modes, pressEvent) + k.encodeKitty(modes, releaseEvent)
	case k.char == 0:
		return k.encodeFunctionKey(modes)
	case k.isKeypad() && modes.ApplicationKeypad && k.modifiers == 0:
		return "\x1bO" + string(k.final)
	case k.isOtherKey(modes.ModifyOtherKeys):
		return fmt.Sprintf("\x1b[27;%d;%d~", k.modifiers+1, k.otherKeyCode())
	}
	return k.encodeCharacter(modes)
}

// encodeFunctionKey follows "PC-Style Function Keys" in xterm's ctlseqs.
func (k Key) encodeFunctionKey(modes screen.Modes) string {
	isF1ToF4 := k.final >= 'P' && k.final <= 'S'
	switch {
	case k.modifiers != 0:
		return fmt.Sprintf("\x1b[%d;%d%c", max(1, k.number), k.modifiers+1, k.final)
	case k.number != 0:
		return fmt.Sprintf("\x1b[%d~", k.number)
	case modes.ApplicationCursor || isF1ToF4:
		return "\x1bO" + string(k.final)
	}
	return "\x1b[" + string(k.final)
}

// isOtherKey reports whether xterm's modifyOtherKeys gives the key a sequence of its own.
func (k Key) isOtherKey(level int) bool {
	switch {
	case level == 0 || k.modifiers == 0:
		return false
	case k.modifiers.hasAny(Super):
		return true
	case level == 1:
		return k.isOtherKeyAtLevel1()
	}
	return k.isOtherKeyAtLevel2()
}

// isOtherKeyAtLevel1 leaves out the combinations whose usual bytes programs rely on.
func (k Key) isOtherKeyAtLevel1() bool {
	switch k.char {
	case backspace:
		return false
	case escape:
		return k.modifiers.hasAny(Alt) && k.modifiers != Alt
	case '\t':
		return k.modifiers == Ctrl
	case '\r':
		return k.modifiers == Ctrl || k.modifiers.hasAny(Shift)
	}
	_, hasControl := controlCharacter(k.typed())
	// X11 has no control character for "?", though terminals commonly send DEL.
	return k.modifiers.hasAny(Ctrl) && (!hasControl || k.typed() == '?')
}

// isOtherKeyAtLevel2 leaves out only Ctrl+Backspace, Shift+Tab, and Shift with a character that is outside the range
// from '@' to '~'.
func (k Key) isOtherKeyAtLevel2() bool {
	switch {
	case k.char == backspace:
		return k.modifiers != Ctrl
	case k.modifiers != Shift:
		return true
	case k.char == '\t':
		return false
	}
	isVisible := k.isPrintable() && k.char != ' '
	return !isVisible || hasRegularControl(k.typed())
}

// otherKeyCode returns the number by which modifyOtherKeys names the key.
func (k Key) otherKeyCode() rune {
	if k.char == backspace && k.modifiers.hasAny(Ctrl) {
		return '\b' // Ctrl swaps the two codes of this key.
	}
	return k.typed()
}

// encodeCharacter drops the modifiers that plain bytes cannot carry, as xterm does.
func (k Key) encodeCharacter(modes screen.Modes) string {
	text := string(k.typed())
	control, hasControl := controlCharacter(k.typed())
	switch {
	case k.char == '\t' && k.modifiers.hasAny(Shift):
		text = "\x1b[Z"
	case k.char == '\r' && modes.Newline:
		text = "\r\n"
	case k.modifiers.hasAny(Ctrl) && hasControl:
		text = string(control)
	}
	if k.modifiers.hasAny(Alt) {
		return "\x1b" + text
	}
	return text
}

// irregularControls has what Ctrl makes of the characters outside the range from '@' to '~' under X11.
var irregularControls = map[rune]rune{
	' ': 0x00, '2': 0x00, '3': 0x1b, '4': 0x1c, '5': 0x1d, '6': 0x1e, '7': 0x1f, '8': 0x7f,
	'/': 0x1f, '?': 0x7f, backspace: '\b',
}

// controlCharacter returns what Ctrl makes of a character under X11, and whether it changes the character at all.
func controlCharacter(char rune) (rune, bool) {
	if hasRegularControl(char) {
		return char & 0x1f, true
	}
	control, ok := irregularControls[char]
	return control, ok
}

// hasRegularControl reports whether Ctrl simply clears the upper bits of a character.
func hasRegularControl(char rune) bool { return char >= '@' && char <= '~' }
