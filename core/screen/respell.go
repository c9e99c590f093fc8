package screen

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// longEscape is JavaScript's \u{...}, surrogate pair, \uXXXX or \p{Script=...}.
const longEscape = `\\u\{[[:xdigit:]]+\}|\\u(?i:d[89ab][\da-f]{2})\\u(?i:d[c-f][\da-f]{2})|\\u[[:xdigit:]]{4}|\\[pP]\{\w+=\w+\}`

var (
	// token finds what respell rewrites. It finds other escapes, and classes, only to step over them.
	token = regexp.MustCompile(`(?s)\\k<\w+>|` + longEscape + `|\\.|\[\^?\]\]|\[(?:\\.|[^\]\\])*\]|\(\?P?<\w+>|\(\?P=\w+\)|\(\??|\{,\d+\}`)
	// escape finds those that respellEscape rewrites, and steps over the others.
	escape = regexp.MustCompile(longEscape + `|\\.`)
	// javaScriptOnly finds what both engines would take for something else: half a surrogate pair, or a set operation.
	javaScriptOnly = regexp.MustCompile(`^\\u(?i:d[89a-f]..)|^\[.*(\\u(?i:d[89a-f]..)|(--|&&)\[)`)
)

// respell rewrites what Python and JavaScript spell in ways of their own. It also takes the names
// off groups, since regexp2 would number the named ones last.
func respell(source string) (respelt, unsupported string) {
	groups, numbers := 0, map[string]int{}
	respelt = token.ReplaceAllStringFunc(source, func(found string) string {
		name := strings.TrimRight(found[strings.IndexAny(found, "<=")+1:], ">)")
		switch {
		case found == "[^]":
			return `[\s\S]`
		case found[0] == '{':
			return "{0" + found[1:]
		case strings.HasPrefix(found, `\k<`) || strings.HasPrefix(found, "(?P="):
			if number, known := numbers[name]; known {
				return `(?:\` + strconv.Itoa(number) + ")"
			}
		case found[0] == '(' && found != "(?":
			groups++
			numbers[name] = groups
			return "("
		}
		if found = escape.ReplaceAllStringFunc(found, respellEscape); javaScriptOnly.MatchString(found) {
			unsupported = found
		}
		return found
	})
	return respelt, unsupported
}

func respellEscape(found string) string {
	var high, low rune
	if _, err := fmt.Sscanf(found, `\u%4x\u%4x`, &high, &low); err == nil {
		return fmt.Sprintf(`\x{%x}`, utf16.DecodeRune(high, low))
	}
	if _, property, named := strings.Cut(found, "="); named && len(found) > len(`\=`) {
		return found[:len(`\p{`)] + property
	}
	return strings.Replace(found, `\u{`, `\x{`, 1)
}
