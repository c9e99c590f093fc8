package check

import (
	"regexp"
	"slices"
	"strings"
)

// token is a word, a number, a gap or one other character.
type token struct {
	text string
	// pattern is the regular expression that stands for the text, if that varies.
	pattern string
	// isNumber says that the text has a digit, as a count, a size or an id does.
	isNumber bool
	// isKnown says that the text is of a kind that is known to vary.
	isKnown bool
}

func (t token) isGap() bool { return t.text[0] == ' ' }

func (t token) isFixedNumber() bool {
	return t.pattern == "" && strings.Trim(t.text, "0123456789.") == "" && t.isNumber
}

// volatile is a kind of text that differs between runs or machines, even if two runs in a row agree on it.
type volatile struct {
	// finder's first group is the text, or else its whole match is.
	finder *regexp.Regexp
	// pattern stands for the text in a test, so it keeps to the syntax that all of the languages share.
	pattern string
}

const (
	months   = `(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*`
	weekdays = `(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*`
)

var commonVolatiles = []volatile{
	{regexp.MustCompile(`(?:/private)?(?:/tmp|/var/tmp|/var/folders)/[^\s"')\]]*[\w/]`), anyWord},
	{regexp.MustCompile(`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`), `[\da-f-]{36}`},
	{regexp.MustCompile(`\b0x[0-9a-f]{6,}\b`), `0x\w+`},
	{regexp.MustCompile(`\b\d{4}-\d\d-\d\dT[\d:.]+`), `[\d-]+T[\d:.]+`},
	{regexp.MustCompile(`\b\d{4}-\d\d-\d\d\b`), `\d+-\d+-\d+`},
	{regexp.MustCompile(`\b\d\d?/\d\d?/\d{4}\b`), `\d+/\d+/\d+`},
	{regexp.MustCompile(`(?:` + months + ` +\d\d?,?|\d ` + months + `|:\d\d(?: [A-Z]{2,4})*) (20\d\d)\b`), `\d+`},
	{regexp.MustCompile(`\b` + weekdays + `,? ` + months + ` +\d\d?\b`), `\w+,? \w+ +\d+`},
	{regexp.MustCompile(`\b` + months + ` +\d\d?\b`), `\w+ +\d+`},
	{regexp.MustCompile(`\b\d\d? ` + months + `\b`), `\d+ \w+`},
	{regexp.MustCompile(`\b\d\d?:\d\d(?::\d\d)? [AP]M\b`), `[\d:]+ [AP]M`},
	{regexp.MustCompile(`\b\d\d?:\d\d(?::\d\d)?(?:\.\d+)?\b`), `\d+:[\d:.]+`},
	{regexp.MustCompile(`\b(\d+(?:\.\d+)?) ?(?:[mµn]?s|secs?|seconds?)\b`), `[\d.]+`},
	{regexp.MustCompile(`(?i)\bpid\W{1,3}(\d+)`), `\d+`},
}

// nameVolatile finds one of the machine's names, by itself or at the start of a path.
func nameVolatile(name string) volatile {
	return volatile{regexp.MustCompile(`(?:^|[^\w/])(` + regexp.QuoteMeta(name) + `)(?:\W|$)`), anyWord}
}

var plainToken = regexp.MustCompile(`(?s)(\w*\d(?:[\w.]*\w)?)|[\pL_]+| +|.`)

// tokensOf cuts a text into tokens. What the person has typed does not vary, whatever it looks like.
func (c *Checker) tokensOf(text string) []token {
	for _, kind := range c.volatiles {
		for _, span := range kind.finder.FindAllStringSubmatchIndex(text, -1) {
			start, end := span[len(span)-2], span[len(span)-1]
			if !strings.Contains(c.typed, text[span[0]:span[1]]) {
				found := token{text: text[start:end], pattern: kind.pattern, isKnown: true}
				return slices.Concat(c.tokensOf(text[:start]), []token{found}, c.tokensOf(text[end:]))
			}
		}
	}
	var tokens []token
	for _, match := range plainToken.FindAllStringSubmatch(text, -1) {
		tokens = append(tokens, token{text: match[0], isNumber: match[1] != ""})
	}
	return tokens
}

func shapeOf(tokens []token) string {
	parts := make([]string, len(tokens))
	for index, t := range tokens {
		switch {
		case t.isKnown:
			parts[index] = t.pattern
		case t.isNumber:
			parts[index] = "0"
		case t.isGap():
			parts[index] = " "
		default:
			parts[index] = t.text
		}
	}
	return strings.Join(parts, "\x00")
}

// numberPatterns are in order from the narrowest to the widest, which is also the order of their lengths.
var numberPatterns = []struct{ pattern, characters string }{
	{`\d+`, "0123456789"},
	{`[\d.]+`, "0123456789."},
}

const (
	anyNumber = `[\w.]+`
	anyWord   = `\S+`
)

// widen gives a number a pattern, if it is another in a different run.
func (t *token) widen(other token) {
	if !t.isNumber || t.text == other.text || t.pattern == anyNumber {
		return
	}
	for _, kind := range numberPatterns {
		isWideEnough := len(kind.pattern) >= len(t.pattern)
		if isWideEnough && strings.Trim(t.text+other.text, kind.characters) == "" {
			t.pattern = kind.pattern
			return
		}
	}
	t.pattern = anyNumber
}
