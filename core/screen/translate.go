package screen

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// These expressions match parts of a pattern as Python or JavaScript writes it.
const (
	codePointEscape = `\\u\{[[:xdigit:]]+\}`                              // \u{1F600}
	surrogatePair   = `\\u(?i:d[89ab][\da-f]{2})\\u(?i:d[c-f][\da-f]{2})` // \uD83D\uDE00
	codeUnitEscape  = `\\u[[:xdigit:]]{4}`                                // \u65E5
	namedProperty   = `\\[pP]\{\w+=\w+\}`                                 // \p{Script=Han}
	longEscape      = codePointEscape + `|` + surrogatePair + `|` + codeUnitEscape + `|` + namedProperty
	anyEscape       = longEscape + `|\\.`

	namedReference = `\\k<\w+>|\(\?P=\w+\)`           // \k<name> and (?P=name)
	characterClass = `\[\^?\]\]|\[(?:\\.|[^\]\\])*\]` // []], [^]] and any other [...]
	groupStart     = `\(\?P?<\w+>|\(\??`              // (?P<name>, (?<name>, (? and (
	upperBoundOnly = `\{,\d+\}`                       // {,3}

	halfSurrogate = `\\u(?i:d[89a-f]..)`
	setOperation  = `(--|&&)\[`
)

var (
	// tokens finds what translate rewrites. It also finds all other escapes and classes, so that a bracket inside
	// one is not taken for a group.
	tokens  = regexp.MustCompile(`(?s)` + anyOf(namedReference, anyEscape, characterClass, groupStart, upperBoundOnly))
	escapes = regexp.MustCompile(anyEscape)
	// javaScriptOnly matches the tokens that both of our engines would accept but misread.
	javaScriptOnly = regexp.MustCompile(anyOf(`^`+halfSurrogate, `^\[.*`+halfSurrogate, `^\[.*`+setOperation))
)

func anyOf(expressions ...string) string { return strings.Join(expressions, "|") }

// translate rewrites the syntax that only Python or JavaScript has into what regexp and regexp2 understand. It also
// takes the names off groups, since regexp2 would number the named ones last.
func translate(source string) (string, error) {
	t := translator{groupNumbers: map[string]int{}}
	translated := tokens.ReplaceAllStringFunc(source, t.translateToken)
	if t.unsupported != "" {
		return "", badPattern(source, t.unsupported+" has half a surrogate pair or a set operation").
			Suggest(`Write whole characters, as in [\u{10000}-\u{10FFFF}], and leave some out with a look-ahead.`)
	}
	return translated, nil
}

// translator holds what the tokens of one pattern have shown so far.
type translator struct {
	groupCount   int
	groupNumbers map[string]int
	// unsupported is the last token that could not be translated, or "".
	unsupported string
}

func (t *translator) translateToken(token string) string {
	switch {
	case token == "[^]": // In JavaScript this is any character.
		return `[\s\S]`
	case token[0] == '{': // In Python {,3} is {0,3}.
		return "{0" + token[1:]
	case strings.HasPrefix(token, `\k<`) || strings.HasPrefix(token, "(?P="):
		if number, known := t.groupNumbers[groupName(token)]; known {
			return `(?:\` + strconv.Itoa(number) + ")"
		}
	case token[0] == '(' && token != "(?":
		t.groupCount++
		t.groupNumbers[groupName(token)] = t.groupCount
		return "("
	}
	token = escapes.ReplaceAllStringFunc(token, translateEscape)
	if javaScriptOnly.MatchString(token) {
		t.unsupported = token
	}
	return token
}

// groupName returns the name in a token that starts a named group or refers to one.
func groupName(token string) string {
	start := strings.IndexAny(token, "<=") + 1
	return strings.TrimRight(token[start:], ">)")
}

// translateEscape turns a surrogate pair or \u{...} into \x{...}, and \p{Script=Han} into \p{Han}.
func translateEscape(escape string) string {
	var high, low rune
	if _, err := fmt.Sscanf(escape, `\u%4x\u%4x`, &high, &low); err == nil {
		return fmt.Sprintf(`\x{%x}`, utf16.DecodeRune(high, low))
	}
	if _, value, isProperty := strings.Cut(escape, "="); isProperty && escape != `\=` {
		return escape[:len(`\p{`)] + value
	}
	return strings.Replace(escape, `\u{`, `\x{`, 1)
}
