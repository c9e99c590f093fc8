package adapter

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/screen"
)

// This file turns what a dialog says by borders and colours into plain rows of text.

const (
	// maxRowsBelowBox allows for a box's lower edge and a footer.
	maxRowsBelowBox = 3
	// highlight is put before the option that only its background marks. It is a private-use character, so that no
	// text on the screen is taken for it.
	highlight = "\U000F0000"
	// rule is a row that ends the text above a dialog's options.
	rule = "───"
)

var (
	leftBorder = regexp.MustCompile(`^\s*[│┃]`)
	// rightBorder is a box's, or a scroll bar.
	rightBorder      = regexp.MustCompile(`(^|\s+)[│┃█]$`)
	innerEdge        = regexp.MustCompile(`^\s*[╭╰]?─{3,}[╮╯]?$`)
	highlightAtStart = regexp.MustCompile(`^\s*` + highlight)
	numberInBox      = regexp.MustCompile(`^\s*[│┃]?\s+\d+\. `)
)

func withoutRightBorder(line string) string { return rightBorder.ReplaceAllString(line, "") }

// insideLastBox returns the content of the box at the bottom of a screen, if there is one. A rule stands for its top
// edge, unless that is off the screen.
func insideLastBox(lines []string) []string {
	end := len(lines)
	rowsBelow := 0
	for end > 0 && !leftBorder.MatchString(lines[end-1]) {
		end--
		if lines[end] != "" {
			rowsBelow++
		}
	}
	if end == 0 || rowsBelow > maxRowsBelowBox {
		return nil
	}
	var inside []string
	for _, line := range slices.Backward(lines[:end]) {
		if !leftBorder.MatchString(line) {
			inside = append(inside, rule)
			break
		}
		content := withoutRightBorder(leftBorder.ReplaceAllString(line, ""))
		// A box within the box holds the command.
		content = withoutRightBorder(leftBorder.ReplaceAllString(content, ""))
		if !innerEdge.MatchString(content) {
			inside = append(inside, content)
		}
	}
	slices.Reverse(inside)
	return withoutPadding(inside)
}

// withoutPadding drops a box's blank rows. It keeps the first one below a numbered list, which tells the hints that
// follow from the rest of the last label.
func withoutPadding(rows []string) []string {
	var kept []string
	isInList := false
	for _, row := range rows {
		switch {
		case row != "":
			kept = append(kept, row)
			isInList = isInList || numberedOption.MatchString(row)
		case isInList:
			kept = append(kept, row)
			isInList = false
		}
	}
	return kept
}

// markedLines returns the rows of a screen. For a profile without a mark, the highlighted option gets one.
func markedLines(p *profile.Profile, frame *screen.Frame) []string {
	lines := frame.Lines()
	for index, line := range lines {
		if MayBeHighlighted(p, line) {
			lines[index] = markHighlight(line, frame.Rows[index])
		}
	}
	return lines
}

// MayBeHighlighted reports whether a row may be an option that only its background shows to be selected.
func MayBeHighlighted(p *profile.Profile, line string) bool {
	return !p.Mark.IsSet() && (p.Buttons.Matches(line) || numberInBox.MatchString(line))
}

// markHighlight marks the first character of a row's text that has another background than the row's first blank.
func markHighlight(line string, row *screen.Row) string {
	var blank *screen.Style
	for col, cell := range row.Cells() {
		if cell.Text == " " {
			if blank == nil && col >= len([]rune(leftBorder.FindString(line))) {
				blank = &cell.Style
			}
			continue
		}
		if blank == nil || hasSameBackground(cell.Style, *blank) {
			continue
		}
		before := row.Slice(0, col)
		if len(before) < len(line) {
			return strings.TrimSuffix(before, " ") + highlight + line[len(before):]
		}
	}
	return line
}

func hasSameBackground(a, b screen.Style) bool {
	return a.BG == b.BG && a.Has(screen.Reverse) == b.Has(screen.Reverse)
}
