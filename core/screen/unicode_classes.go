package screen

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// unicodeClasses has what stands between the brackets for each of Python's classes. In regexp they are ASCII.
var unicodeClasses = sync.OnceValue(func() map[string]string {
	return map[string]string{
		`\d`: `\p{Nd}`,
		`\D`: `\P{Nd}`,
		`\w`: wordClass,
		`\W`: complementOf(wordClass),
		`\s`: spaceClass,
		`\S`: complementOf(spaceClass),
	}
})

// wordClass includes the marks, so that a letter with a combining accent is one word.
const (
	wordClass  = `\pL\pN\p{Mn}_`
	spaceClass = `\t-\r\x1c-\x1f\x85\pZ`
)

// complementOf spells out the ranges, because one class cannot hold the negation of another.
func complementOf(class string) string {
	parsed, _ := syntax.Parse("[^"+class+"]", syntax.Perl) // The classes are constants.
	var ranges strings.Builder
	for span := range slices.Chunk(parsed.Rune, 2) {
		fmt.Fprintf(&ranges, `\x{%x}-\x{%x}`, span[0], span[1])
	}
	return ranges.String()
}

// withUnicodeClasses rewrites the escapes of a translated pattern that stand for classes.
func withUnicodeClasses(translated string) string {
	return tokens.ReplaceAllStringFunc(translated, func(token string) string {
		if members, ok := unicodeClasses()[token]; ok {
			return "[" + members + "]"
		}
		if token[0] != '[' {
			return token
		}
		return escapes.ReplaceAllStringFunc(token, func(escape string) string {
			if members, ok := unicodeClasses()[escape]; ok {
				return members
			}
			return escape
		})
	})
}

// hasNonASCIIWord reports whether a text has a letter, a digit or a mark that is not ASCII.
func hasNonASCIIWord(text string) bool {
	return strings.ContainsFunc(text, func(char rune) bool {
		return char > unicode.MaxASCII && unicode.In(char, unicode.L, unicode.N, unicode.Mn)
	})
}
