package redact

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// stringLiteral matches the strings of Python, JavaScript and Go.
	stringLiteral = regexp.MustCompile(
		`(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\x60[^\x60]*\x60`)
	// secretOption matches the option that makes an input a secret, in any of the bindings.
	secretOption = regexp.MustCompile(`\bsecret\s*[=:]\s*[Tt]rue\b|Secret[(:]`)
	// secretName matches the start of an assignment to a name that suggests a secret.
	secretName = regexp.MustCompile(`(?i)(secret|passw|passphrase|token|api_?key)\w*\s*(:=|[:=])`)
)

// Source hides secrets in a file of code, and keeps its lines. A test may fail before it has sent a secret, and the
// file has those of other tests too. So the strings are also hidden in each call that has the option secret, and in
// each assignment to a name such as password.
func Source(code string, secrets []string) string {
	literals := stringLiteral.FindAllStringIndex(code, -1)
	risky := riskySpans(withoutLiterals(code, literals))
	var hidden strings.Builder
	done := 0
	for _, literal := range literals {
		start, end := literal[0], literal[1]
		holdsLiteral := func(s span) bool { return s.start <= start && start < s.end }
		if !slices.ContainsFunc(risky, holdsLiteral) {
			continue
		}
		quote := code[start : start+1]
		lineEnds := strings.Repeat("\n", strings.Count(code[start:end], "\n"))
		hidden.WriteString(code[done:start] + quote + stars + lineEnds + quote)
		done = end
	}
	hidden.WriteString(code[done:])
	return Foreign(hidden.String(), secrets)
}

// span is the bytes [start, end) of a text.
type span struct{ start, end int }

// withoutLiterals returns code of the same length, with spaces in place of its strings. The word secret stays, since
// it may be the key of an option.
func withoutLiterals(code string, literals [][]int) string {
	bare := []byte(code)
	for _, literal := range literals {
		start, end := literal[0], literal[1]
		copy(bare[start:end], strings.Repeat(" ", end-start))
		if code[start+1:end-1] == "secret" {
			copy(bare[start+1:], "secret")
		}
	}
	return string(bare)
}

// riskySpans returns the parts of code without literals in which a string is likely to be a secret.
func riskySpans(bare string) []span {
	var spans []span
	for _, option := range secretOption.FindAllStringIndex(bare, -1) {
		spans = append(spans, span{start: callStart(bare, option[0]), end: option[1]})
	}
	for _, name := range secretName.FindAllStringIndex(bare, -1) {
		rest, _, _ := strings.Cut(bare[name[1]:], "\n")
		spans = append(spans, span{start: name[1], end: name[1] + len(rest)})
	}
	return spans
}

// callStart returns the offset of the parenthesis that is still open at an offset, or that offset if there is none.
func callStart(bare string, offset int) int {
	depth := 0
	for index := offset - 1; index >= 0; index-- {
		switch bare[index] {
		case ')':
			depth++
		case '(':
			depth--
		}
		if depth < 0 {
			return index
		}
	}
	return offset
}
