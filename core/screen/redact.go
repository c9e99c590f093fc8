package screen

import (
	"slices"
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
	redacted := *f
	redacted.Title = Redact(f.Title, secrets)
	redacted.History = redactRows(f.History, -len(f.History), isSecret, secrets)
	redacted.Rows = redactRows(f.Rows, 0, isSecret, secrets)
	return &redacted
}

// redactRows builds anew only the rows that have a secret, so that the others stay shared between frames. first is
// the number of the first row.
func redactRows(rows []*Row, first int, isSecret map[Position]bool, secrets []string) []*Row {
	showsSecret := map[int]bool{}
	for at := range isSecret {
		showsSecret[at.Row] = true
	}
	linksToSecret := func(span Span) bool { return Redact(span.Style.Link, secrets) != span.Style.Link }
	rows = slices.Clone(rows)
	for index, row := range rows {
		if !showsSecret[first+index] && !slices.ContainsFunc(row.Spans, linksToSecret) {
			continue
		}
		var builder RowBuilder
		for col, cell := range row.Cells() {
			cell.Style.Link = Redact(cell.Style.Link, secrets)
			if isSecret[Position{Row: first + index, Col: col}] {
				builder.fill(Cell{Text: "*", Width: 1, Style: cell.Style}, col+cell.Width)
			} else {
				builder.Add(cell)
			}
		}
		rows[index] = builder.Finish(row.Wrapped)
	}
	return rows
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
