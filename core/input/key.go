// Package input turns keys, pastes and mouse actions into the bytes that a terminal would send,
// given the modes that the program has set. It does no I/O.
package input

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/fault"
)

// keyCode describes a key. It has either a char, a final byte, or both for a key of the keypad.
type keyCode struct {
	// char is what the key types without modifiers.
	char rune
	// number and final make up the key's control sequence.
	number int
	final  byte
	// kitty is the key's number in the kitty protocol, where that differs from the legacy form.
	kitty int
}

func (c keyCode) isKeypad() bool { return c.char != 0 && c.final != 0 }

// hasSequence reports whether a control sequence is this key's. The number matters only before a "~".
func (c keyCode) hasSequence(number int, final byte) bool {
	return c.final == final && (final != '~' || c.number == number)
}

// Key is a key press with its modifiers.
type Key struct {
	keyCode
	modifiers Modifiers
}

const (
	escape    = 0x1b
	backspace = 0x7f
)

var namedKeys = func() map[string]keyCode {
	keys := map[string]keyCode{
		"Enter": {char: '\r'}, "Tab": {char: '\t'}, "Escape": {char: escape},
		"Backspace": {char: backspace}, "Space": {char: ' '}, "Plus": {char: '+'}, "Minus": {char: '-'},
		"Up": {final: 'A'}, "Down": {final: 'B'}, "Right": {final: 'C'}, "Left": {final: 'D'},
		"Home": {final: 'H'}, "End": {final: 'F'},
		"Insert": {number: 2, final: '~'}, "Delete": {number: 3, final: '~'},
		"PageUp": {number: 5, final: '~'}, "PageDown": {number: 6, final: '~'},
		"F1": {final: 'P'}, "F2": {final: 'Q'}, "F3": {final: 'R'}, "F4": {final: 'S'},
		"NumpadDecimal":  {char: '.', final: 'n', kitty: 57409},
		"NumpadDivide":   {char: '/', final: 'o', kitty: 57410},
		"NumpadMultiply": {char: '*', final: 'j', kitty: 57411},
		"NumpadSubtract": {char: '-', final: 'm', kitty: 57412},
		"NumpadAdd":      {char: '+', final: 'k', kitty: 57413},
		"NumpadEnter":    {char: '\r', final: 'M', kitty: 57414},
	}
	// The numbers of F5 to F12 have gaps, as on the VT220.
	for index, number := range []int{15, 17, 18, 19, 20, 21, 23, 24} {
		keys["F"+strconv.Itoa(5+index)] = keyCode{number: number, final: '~'}
	}
	const kittyNumpad0 = 57399
	for digit := range 10 {
		name := "Numpad" + strconv.Itoa(digit)
		keys[name] = keyCode{char: rune('0' + digit), final: byte('p' + digit), kitty: kittyNumpad0 + digit}
	}
	return keys
}()

// keyAliases lists the other common names of a key, such as those of browsers and tmux, in normalised form.
var keyAliases = map[string][]string{
	"Enter":     {"return", "ret", "cr"},
	"Escape":    {"esc"},
	"Backspace": {"bs", "bspace"},
	"Space":     {"spacebar", "spc"},
	"Up":        {"arrowup", "uparrow"},
	"Down":      {"arrowdown", "downarrow"},
	"Left":      {"arrowleft", "leftarrow"},
	"Right":     {"arrowright", "rightarrow"},
	"Insert":    {"ins", "ic"},
	"Delete":    {"del", "dc"},
	"PageUp":    {"pgup", "ppage"},
	"PageDown":  {"pgdn", "pgdown", "npage"},
}

// keysBySpelling has every accepted spelling of a named key, in normalised form.
var keysBySpelling = func() map[string]keyCode {
	keys := map[string]keyCode{}
	for name, code := range namedKeys {
		keys[normalise(name)] = code
		for _, alias := range keyAliases[name] {
			keys[alias] = code
		}
	}
	return keys
}()

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// normalise puts a key's name in lower case and removes its separators, so that "Page_Up" becomes "pageup".
func normalise(name string) string { return separators.Replace(strings.ToLower(name)) }

// The symbols of a US keyboard, without and with Shift.
const (
	plainSymbols   = "`1234567890-=[]\\;',./"
	shiftedSymbols = "~!@#$%^&*()_+{}|:\"<>?"
)

// ParseKeys is ParseKey for several names.
func ParseKeys(names []string) ([]Key, error) {
	keys := make([]Key, len(names))
	for index, name := range names {
		key, err := ParseKey(name)
		if err != nil {
			return nil, err
		}
		keys[index] = key
	}
	return keys, nil
}

// ParseKey reads a key name such as "Enter", "ctrl+c", "C-c", "Shift+Tab" or a single character.
// Letter case matters only in a letter that stands alone or with Alt, where it means Shift.
func ParseKey(name string) (Key, error) {
	modifiers, rest := cutModifiers(name)
	if len(rest) == 2 && rest[0] == '^' {
		modifiers |= Ctrl
		rest = rest[1:]
	}
	if char, size := utf8.DecodeRuneInString(rest); size == len(rest) && char != utf8.RuneError {
		return characterKey(char, modifiers), nil
	}
	spelling := normalise(rest)
	if spelling == "btab" || spelling == "backtab" {
		return Key{keyCode: namedKeys["Tab"], modifiers: modifiers | Shift}, nil
	}
	code, known := keysBySpelling[spelling]
	if !known {
		return Key{}, unknownKey(name, rest)
	}
	if code.final == 0 {
		return characterKey(code.char, modifiers), nil
	}
	return Key{keyCode: code, modifiers: modifiers}, nil
}

// cutModifiers splits a key name into the modifiers at its start and the rest.
func cutModifiers(name string) (Modifiers, string) {
	var modifiers Modifiers
	for {
		end := strings.IndexAny(name, "+-")
		if end <= 0 || end == len(name)-1 {
			return modifiers, name
		}
		modifier, ok := modifierNames[strings.ToLower(name[:end])]
		if !ok {
			return modifiers, name
		}
		modifiers |= modifier
		name = name[end+1:]
	}
}

// characterKey returns the physical key that types char.
func characterKey(char rune, modifiers Modifiers) Key {
	symbol := strings.IndexRune(shiftedSymbols, char)
	switch {
	case symbol >= 0:
		char = rune(plainSymbols[symbol])
		modifiers |= Shift
	case isShiftedLetter(char):
		char = unicode.ToLower(char)
		if !modifiers.hasAny(Ctrl | Super) { // People write "Ctrl+C" without meaning Shift.
			modifiers |= Shift
		}
	case char < ' ' && !hasOwnKey(char):
		return characterKey(char+'@', modifiers|Ctrl)
	}
	return Key{keyCode: keyCode{char: char}, modifiers: modifiers}
}

// isShiftedLetter reports whether char is the capital that Shift makes of some lower-case letter.
func isShiftedLetter(char rune) bool {
	return unicode.IsUpper(char) && unicode.ToUpper(unicode.ToLower(char)) == char
}

// hasOwnKey reports whether a control character can be typed without Ctrl.
func hasOwnKey(control rune) bool { return control == '\r' || control == '\t' || control == escape }

func unknownKey(name, rest string) error {
	if end := strings.IndexByte(rest, '+'); end > 0 && end < len(rest)-1 {
		return unknownModifier(rest[:end]).With("key", name)
	}
	err := fault.Unknown(fault.InvalidKey, "key", rest, slices.Collect(maps.Keys(namedKeys)))
	if err.Context["nearest"] == nil {
		err.Suggest("A key is one character or a name such as Enter, Up, F5 or Ctrl+C. " +
			"To type words, send them as text.")
	}
	return err.With("key", name)
}

func unknownModifier(name string) *fault.Error {
	return fault.Unknown(fault.InvalidKey, "modifier", name, []string{"Ctrl", "Alt", "Shift", "Super"})
}

// typed returns the character that the key types, with Shift applied.
func (k Key) typed() rune {
	if !k.modifiers.hasAny(Shift) || k.final != 0 {
		return k.char
	}
	if symbol := strings.IndexRune(plainSymbols, k.char); symbol >= 0 {
		return rune(shiftedSymbols[symbol])
	}
	return unicode.ToUpper(k.char)
}

func (k Key) isPrintable() bool { return k.char >= ' ' && k.char != backspace }

// IsEnter reports whether the key is Enter, with any modifiers.
func (k Key) IsEnter() bool { return k.char == '\r' }
