package screen

import (
	"strings"
	"unicode/utf8"
)

// minSecretSuffix is the fewest bytes of a secret's end that are recognised at the top of a frame.
const minSecretSuffix = 3

// Redacted returns the frame with stars in place of the secrets.
func (f *Frame) Redacted(secrets []string) *Frame {
	if len(secrets) == 0 {
		return f
	}
	isSecret := map[Position]bool{}
	for _, match := range f.findSecrets(secrets) {
		for at := range f.cellsOf(match) {
			isSecret[at] = true
		}
	}
	redacted := f.rewrite(func(builder *RowBuilder, at Position, cell Cell) {
		cell.Style.Link = Redact(cell.Style.Link, secrets)
		if isSecret[at] {
			builder.fill(Cell{Text: "*", Width: 1, Style: cell.Style}, at.Col+cell.Width)
		} else {
			builder.Add(cell)
		}
	})
	redacted.Title = Redact(f.Title, secrets)
	return redacted
}

// findSecrets returns the places that show a secret. The start of a wrapped secret may have scrolled away, so the
// end of one at the very top of the frame counts too.
func (f *Frame) findSecrets(secrets []string) []Match {
	text, _ := f.layOut(joined)
	var matches []Match
	for _, secret := range secrets {
		matches = append(matches, f.findText(secret)...)
		for start := 1; start <= len(secret)-minSecretSuffix; start++ {
			if suffix := secret[start:]; strings.HasPrefix(text, suffix) {
				matches = append(matches, f.findText(suffix)[0])
				break
			}
		}
	}
	return matches
}

func (f *Frame) findText(text string) []Match {
	matches, _ := f.FindAll(&Pattern{source: text, literal: true}) // A search for plain text cannot fail.
	return matches
}

// Redact replaces each character of the secrets in text with a star.
func Redact(text string, secrets []string) string {
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, secret, strings.Repeat("*", utf8.RuneCountInString(secret)))
	}
	return text
}
