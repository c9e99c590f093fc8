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

// Modifiers is a set of modifier keys. Its value plus one is the parameter that xterm and kitty send.
type Modifiers int

// The modifiers.
const (
	Shift Modifiers = 1 << iota
	Alt
	Ctrl
	Super
)

var modifierNames = map[string]Modifiers{
	"shift": Shift, "s": Shift,
	"alt": Alt, "option": Alt, "opt": Alt, "meta": Alt, "m": Alt, "a": Alt,
	"ctrl": Ctrl, "control": Ctrl, "ctl": Ctrl, "c": Ctrl,
	"super": Super, "cmd": Super, "command": Super, "win": Super,
}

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
	for index, number := range []int{15, 17, 18, 19, 20, 21, 23, 24} {
		keys["F"+strconv.Itoa(5+index)] = keyCode{number: number, final: '~'}
	}
	for digit := range 10 {
		keys["Numpad"+strconv.Itoa(digit)] = keyCode{char: rune('0' + digit), final: byte('p' + digit), kitty: 57399 + digit}
	}
	return keys
}()

// keysBySpelling has every accepted spelling of a named key, folded.
var keysBySpelling = func() map[string]keyCode {
	keys := map[string]keyCode{}
	for name, code := range namedKeys {
		keys[fold(name)] = code
	}
	for name, spellings := range map[string]string{
		"Enter": "return ret cr", "Escape": "esc", "Backspace": "bs bspace", "Space": "spacebar spc",
		"Up": "arrowup uparrow", "Down": "arrowdown downarrow", "Left": "arrowleft leftarrow", "Right": "arrowright rightarrow",
		"Insert": "ins ic", "Delete": "del dc", "PageUp": "pgup ppage", "PageDown": "pgdn pgdown npage",
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			keys[spelling] = namedKeys[name]
		}
	}
	return keys
}()

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(name string) string { return separators.Replace(strings.ToLower(name)) }

// The symbols of a US keyboard, without and with Shift.
const (
	plainSymbols   = "`1234567890-=[]\\;',./"
	shiftedSymbols = "~!@#$%^&*()_+{}|:\"<>?"
)

// ParseKey reads a key name such as "Enter", "ctrl+c", "C-c", "Shift+Tab" or a single character.
// Letter case matters only in a letter that stands alone or with Alt, where it means Shift.
func ParseKey(name string) (Key, error) {
	modifiers, rest := cutModifiers(name)
	if len(rest) == 2 && rest[0] == '^' {
		modifiers, rest = modifiers|Ctrl, rest[1:]
	}
	if char, size := utf8.DecodeRuneInString(rest); size == len(rest) && char != utf8.RuneError {
		return characterKey(char, modifiers), nil
	}
	folded := fold(rest)
	if folded == "btab" || folded == "backtab" {
		return Key{namedKeys["Tab"], modifiers | Shift}, nil
	}
	if code, ok := keysBySpelling[folded]; ok {
		if code.final == 0 {
			return characterKey(code.char, modifiers), nil
		}
		return Key{code, modifiers}, nil
	}
	return Key{}, unknownKey(name, rest)
}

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
		modifiers, name = modifiers|modifier, name[end+1:]
	}
}

// characterKey returns the physical key that types char.
func characterKey(char rune, modifiers Modifiers) Key {
	switch symbol := strings.IndexRune(shiftedSymbols, char); {
	case symbol >= 0:
		char, modifiers = rune(plainSymbols[symbol]), modifiers|Shift
	case unicode.IsUpper(char) && unicode.ToUpper(unicode.ToLower(char)) == char:
		if char = unicode.ToLower(char); modifiers&(Ctrl|Super) == 0 {
			modifiers |= Shift
		}
	case char < ' ' && char != '\r' && char != '\t' && char != escape:
		return characterKey(char+'@', modifiers|Ctrl)
	}
	return Key{keyCode{char: char}, modifiers}
}

func unknownKey(name, rest string) error {
	if end := strings.IndexByte(rest, '+'); end > 0 && end < len(rest)-1 {
		return unknownModifier(rest[:end]).With("key", name)
	}
	err := fault.Unknown(fault.InvalidKey, "key", rest, slices.Collect(maps.Keys(namedKeys)))
	if err.Context["nearest"] == nil {
		err.Suggest("A key is one character or a name such as Enter, Up, F5 or Ctrl+C. To type words, send them as text.")
	}
	return err.With("key", name)
}

func unknownModifier(name string) *fault.Error {
	return fault.Unknown(fault.InvalidKey, "modifier", name, []string{"Ctrl", "Alt", "Shift", "Super"})
}

// typed returns the character that the key types, with Shift applied.
func (k Key) typed() rune {
	if k.modifiers&Shift == 0 || k.final != 0 {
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
