package redact

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// minCutPiece is the fewest bytes of a secret that are recognised beside an ellipsis.
const minCutPiece = 3

// ellipsis matches the mark at which a test runner has shortened a value.
var ellipsis = regexp.MustCompile(`\.\.\.|…`)

// Foreign hides secrets in text that was not written by the core, such as a test runner's failure. It finds them also
// where a language has escaped them, or where a runner has shortened them.
func Foreign(text string, secrets []string) string {
	for _, secret := range secrets {
		text = hideEscaped(text, secret)
	}
	var hidden strings.Builder
	start := 0
	for _, cut := range ellipsis.FindAllStringIndex(text, -1) {
		hidden.WriteString(hideCutEnds(text[start:cut[0]], secrets, start > 0, true))
		hidden.WriteString(text[cut[0]:cut[1]])
		start = cut[1]
	}
	hidden.WriteString(hideCutEnds(text[start:], secrets, start > 0, false))
	return hidden.String()
}

func hideEscaped(text, secret string) string {
	var pattern strings.Builder
	for _, char := range secret {
		pattern.WriteString(spellings(char))
	}
	hidden := strings.Repeat("*", utf8.RuneCountInString(secret))
	text = strings.ReplaceAll(text, secret, hidden)
	escaped, err := regexp.Compile(pattern.String())
	if err != nil {
		return text // The secret is too long for a pattern, and so is found only as it is.
	}
	return escaped.ReplaceAllLiteralString(text, hidden)
}

// spellings returns a pattern for the ways in which a string literal can hold a character.
func spellings(char rune) string {
	numbered := fmt.Sprintf(`\\(?i:[xu]\{?0*%x\}?)`, char)
	if high, low := utf16.EncodeRune(char); high != utf8.RuneError {
		numbered += fmt.Sprintf(`|(?i:\\u%x\\u%x)`, high, low)
	}
	if char == '\t' {
		numbered += `|\\t`
	}
	return fmt.Sprintf(`(?:%s|\\?%s)`, numbered, regexp.QuoteMeta(string(char)))
}

// hideCutEnds hides the end of a secret at the start of a piece that follows a cut, and the start of a secret at the
// end of a piece that precedes one.
func hideCutEnds(piece string, secrets []string, followsCut, precedesCut bool) string {
	for _, secret := range secrets {
		for length := min(len(secret), len(piece)); length >= minCutPiece; length-- {
			if after, ok := strings.CutPrefix(piece, secret[len(secret)-length:]); ok && followsCut {
				piece = stars + after
			}
			if before, ok := strings.CutSuffix(piece, secret[:length]); ok && precedesCut {
				piece = before + stars
			}
		}
	}
	return piece
}
