package fault

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxQuotedBytes = 200
	maxListedNames = 64
)

// Unknown reports a name that is not one of valid, with the nearest one if it looks misspelt.
func Unknown(code Code, what, name string, valid []string) *Error {
	err := New(code, "unknown %s %s", what, Quote(name)).With("name", Shorten(name, maxQuotedBytes))
	if match, ok := nearest(name, valid); ok {
		err.Message += fmt.Sprintf("; did you mean %q?", match)
		return err.Suggest("Use %q.", match).With("nearest", match)
	}
	if len(valid) > 0 && len(valid) <= maxListedNames {
		err.Suggest("Use one of: %s.", strings.Join(slices.Sorted(slices.Values(valid)), ", "))
	}
	return err
}

// LookUp returns a table's entry, or a VALIDATION_ERROR for an unknown name.
func LookUp[T any](table map[string]T, what, name string) (T, error) {
	value, ok := table[name]
	if !ok {
		return value, Unknown(Validation, what, name, slices.Collect(maps.Keys(table)))
	}
	return value, nil
}

// CutMark ends a text that Quote has cut short.
const CutMark = `"...`

// Quote shows a caller's text in a message, escaped and cut to a readable length.
func Quote(text string) string {
	if len(text) > maxQuotedBytes {
		return strconv.Quote(strings.ToValidUTF8(text[:maxQuotedBytes], "")) + "..."
	}
	return strconv.Quote(text)
}

// Shorten returns a text as it is, or else its first maxBytes, without half a character, and then "...".
func Shorten(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxBytes], "") + "..."
}

// isAbbreviation reports whether whole starts with short, and short has enough letters to mean something.
func isAbbreviation(short, whole string) bool {
	return len(short) > 2 && strings.HasPrefix(whole, short)
}

// nearest returns the valid name that name is most likely a misspelling of.
func nearest(name string, valid []string) (match string, ok bool) {
	if len(name) > maxQuotedBytes {
		return "", false
	}
	name = strings.ToLower(name)
	tooFar := max(2, len(name)/3) + 1
	best := tooFar
	for _, candidate := range slices.Sorted(slices.Values(valid)) {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(name, lower)
		if isAbbreviation(name, lower) || isAbbreviation(lower, name) {
			distance = min(distance, tooFar-1)
		}
		sharesLetters := distance < len(lower)
		if distance < best && sharesLetters {
			match = candidate
			best = distance
		}
	}
	return match, best < tooFar
}
