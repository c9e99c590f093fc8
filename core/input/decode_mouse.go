package input

import (
	"regexp"
	"strings"
)

// numericMouse matches a report in the encoding of mode 1006, which has the "<", or of mode 1015.
var numericMouse = regexp.MustCompile(`^\x1b\[(<?)(\d+);(\d+);(\d+)([Mm])$`)

// decodeMouse reads a report of the mouse. The action is nil for movement.
func decodeMouse(piece string) (action *Mouse, isMouse bool) {
	if match := numericMouse.FindStringSubmatch(piece); match != nil {
		code := leadingNumber(match[2])
		if match[1] == "" {
			code -= printableOffset
		}
		return mouseAction(code, leadingNumber(match[3]), leadingNumber(match[4]), match[5] == "m"), true
	}
	values, isMouse := strings.CutPrefix(piece, "\x1b[M")
	if !isMouse || len(values) < 3 {
		return nil, false
	}
	// Each value is one byte in the original encoding, and one UTF-8 character in mode 1005.
	numbers := []rune(values)
	if len(values) == 3 {
		numbers = []rune{rune(values[0]), rune(values[1]), rune(values[2])}
	}
	code := int(numbers[0]) - printableOffset
	x := int(numbers[1]) - printableOffset
	y := int(numbers[2]) - printableOffset
	return mouseAction(code, x, y, false), true
}

// mouseAction takes coordinates that count from 1.
func mouseAction(code, x, y int, isRelease bool) *Mouse {
	if code&motionFlag != 0 {
		return nil
	}
	var modifiers Modifiers
	for modifier, bit := range mouseModifiers {
		if code&bit != 0 {
			modifiers |= modifier
			code &^= bit
		}
	}
	action := &Mouse{Action: "down", Row: new(y - 1), Col: new(x - 1), Modifiers: modifiers.names()}
	action.Button = buttonName(buttons, code)
	action.Direction = buttonName(wheelButtons, code)
	switch {
	case action.Direction != "" && !isRelease:
		action.Action = "wheel"
	case code == noButton: // This is a release in the older encodings.
		action.Action = "up"
	case action.Button == "":
		return nil
	case isRelease:
		action.Action = "up"
	}
	return action
}

// buttonName returns the name that a table has for a button code, or "".
func buttonName(table map[string]int, wanted int) string {
	for name, code := range table {
		if code == wanted {
			return name
		}
	}
	return ""
}
