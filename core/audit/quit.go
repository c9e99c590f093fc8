package audit

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
)

// escapes lets a shell user write Enter and Escape inside a text, as in ":q\r".
var escapes = strings.NewReplacer(`\r`, "\r", `\n`, "\r", "\n", "\r", `\e`, "\x1b")

// parseQuit returns the names of single keys. Each word is a key's name, or else a text to type.
func parseQuit(given []string) ([]string, error) {
	var keys []string
	for _, word := range strings.FieldsFunc(strings.Join(given, " "), func(char rune) bool { return char == ' ' }) {
		_, err := input.ParseKey(word)
		switch {
		case err == nil && word != "\n":
			keys = append(keys, word)
		case strings.Contains(word[1:], "+"): // It is a key with a mistake, rather than a text.
			return nil, err
		default:
			keys = append(keys, strings.Split(escapes.Replace(word), "")...)
		}
	}
	if len(given) > 0 && len(keys) == 0 {
		return nil, fault.New(fault.Validation, "quit has no keys").Naming("quit")
	}
	return keys, nil
}
