package script

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

var shortEscapes = map[rune]string{'\n': `\n`, '\r': `\r`, '\t': `\t`}

func pythonEscape(r rune) string {
	switch {
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	default:
		return fmt.Sprintf(`\U%08x`, r)
	}
}

func javaScriptEscape(r rune) string {
	if r <= 0xffff {
		return pythonEscape(r)
	}
	return fmt.Sprintf(`\u{%x}`, r)
}

// escapeUnprintable spells out each character that a reader would not see.
func escapeUnprintable(text string, escape func(rune) string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsPrint(r):
			escaped.WriteRune(r)
		case shortEscapes[r] != "":
			escaped.WriteString(shortEscapes[r])
		default:
			escaped.WriteString(escape(r))
		}
	}
	return escaped.String()
}

func isPrintable(text string) bool { return escapeUnprintable(text, pythonEscape) == text }

// quote returns a string literal of Python or JavaScript. Like their formatters, it takes double quotes unless single
// ones need fewer escapes.
func quote(text string, escape func(rune) string) string {
	mark := `"`
	if strings.Count(text, `"`) > strings.Count(text, `'`) {
		mark = `'`
	}
	text = strings.NewReplacer(`\`, `\\`, mark, `\`+mark).Replace(text)
	return mark + escapeUnprintable(text, escape) + mark
}

// quoteBytes returns a string literal in which each character stands for one byte.
func quoteBytes(data []byte) string {
	var literal strings.Builder
	for _, b := range data {
		if b < ' ' || b > '~' || strings.ContainsRune(`"\$`, rune(b)) {
			literal.WriteString(pythonEscape(rune(b)))
		} else {
			literal.WriteByte(b)
		}
	}
	return `"` + literal.String() + `"`
}

// secretLocal returns the name of the local variable that holds one of a script's secrets.
func secretLocal(secrets []string, name secret) string {
	index := slices.Index(secrets, string(name))
	if index <= 0 {
		return "secret"
	}
	return fmt.Sprint("secret", index+1)
}
