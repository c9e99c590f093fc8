package adapter

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/tuiharness/tuiharness/core/agent/turn"
)

// This file puts an option's label together from its rows. The rows below the first may be the rest of the label or
// a description, and the agents indent both alike.

// maxMargin is the most columns that a dialog's borders and padding take from the width of the screen.
const maxMargin = 4

// brokenCheckbox finds the first half of a checkbox that Gemini has wrapped to make room for a long label.
var brokenCheckbox = regexp.MustCompile(`^(\s*\d+\. \[)([ ` + checkMarks + `]) `)

// wholeLabel returns the label of the option that starts with the text first. rows are those of the option.
func (r dialogReader) wholeLabel(first string, rows []string) string {
	start, description, hasColumns := strings.Cut(first, "  ")
	if hasColumns {
		descriptionCol := width(rows[0]) - width(strings.TrimSpace(description))
		return r.labelInColumn(start, rows[1:], descriptionCol)
	}
	pieces := []string{first}
	for _, row := range rows[1:] {
		pieces = append(pieces, strings.TrimSpace(row))
	}
	if label, found := r.findAskedLabel(pieces); found {
		return label
	}
	end := 1
	for end < len(rows) && r.wrapsInto(rows[end-1], rows[end]) {
		end++
	}
	return strings.Join(pieces[:end], " ")
}

// labelInColumn is for an option whose description stands beside it. Whatever is left of that belongs to the label.
func (r dialogReader) labelInColumn(start string, below []string, descriptionCol int) string {
	pieces := []string{start}
	for _, row := range below {
		left := runewidth.Truncate(row, descriptionCol, "")
		piece := strings.TrimSpace(left)
		crossesColumns := left != row && !strings.HasSuffix(left, " ")
		if piece == "" || crossesColumns {
			break
		}
		pieces = append(pieces, piece)
	}
	if label, found := r.findAskedLabel(pieces); found {
		return label
	}
	return strings.Join(pieces, " ")
}

// findAskedLabel returns the longest of the call's labels that the first pieces spell. That is exact even where a
// row ends in the middle of a word.
func (r dialogReader) findAskedLabel(pieces []string) (label string, found bool) {
	for end := len(pieces); end > 0; end-- {
		shown := strings.Join(pieces[:end], " ")
		if slices.Contains(r.askedLabels, shown) {
			return shown, true
		}
		for _, asked := range r.askedLabels {
			if turn.WithoutLayout(asked) == turn.WithoutLayout(shown) {
				return asked, true
			}
		}
	}
	return "", false
}

// wrapsInto reports whether the first word of the next row would have had no room at the end of a row.
func (r dialogReader) wrapsInto(row, next string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(next), " ")
	return word != "" && width(row+" "+word) > r.cols-maxMargin
}

// rowsOfOption returns an option's first row and those below it, up to a blank one, a rule or the next option.
func rowsOfOption(lines []string, first int, optionRows []int) []string {
	end := first + 1
	for end < len(lines) && !slices.Contains(optionRows, end) && turn.WithoutLayout(lines[end]) != "" {
		end++
	}
	return lines[first:end]
}

// mendCheckboxes moves the closing bracket of each wrapped checkbox up to its first row.
func mendCheckboxes(lines []string) {
	for row := 1; row < len(lines); row++ {
		startsWithBracket := strings.HasPrefix(strings.TrimSpace(lines[row]), "]")
		if startsWithBracket && brokenCheckbox.MatchString(lines[row-1]) {
			lines[row-1] = brokenCheckbox.ReplaceAllString(lines[row-1], "$1$2] ")
			lines[row] = strings.Replace(lines[row], "]", " ", 1)
		}
	}
}

func width(text string) int { return runewidth.StringWidth(text) }
