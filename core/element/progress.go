package element

import (
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
)

const (
	fullBlocks  = "█▉▊▋▌▍▎▏▓■▰"
	emptyBlocks = "░▒□▱"
	minBarWidth = 5
)

var (
	// figure matches how far a job has come, such as "50%", "3/10" or "1.2M/4M".
	figure = regexp.MustCompile(`\d+(?:\.\d+)? ?%|\d[\d.]*[A-Z]?/\d[\d.]*[A-Z]?`)
	// barShapes are the ways to draw a bar, which still need a figure beside them to be one.
	barShapes = regexp.MustCompile(strings.Join([]string{
		`[` + fullBlocks + emptyBlocks + `]{5,}`,              // ███░░
		`[━╸╺]{5,}`,                                           // ━━━╸━
		`\|[` + fullBlocks + ` ]{5,}\|`,                       // |███  |
		`\[[#=|>. -]{5,}(?:[\d.]+(?:%|[A-Z]/[\d.]+[A-Z]))?\]`, // [==>  ] or [|||  12%]
		`[=#]+>?[-.]{3,}`,                                     // =>---
		`[=#]{3,}>?[-.]+`,                                     // ===>-
	}, "|"))
	partlyFull = regexp.MustCompile(`^[` + fullBlocks + `]+[` + emptyBlocks + `]+$`)
)

// findProgressbar finds each bar that has a figure beside it, or that is visibly part full.
func (d *detector) findProgressbar(l *layout.Line) {
	text, columns := d.textWithColumns(l)
	shapes := barShapes.FindAllStringIndex(text, -1)
	for index, shape := range shapes {
		start, end := shape[0], shape[1]
		// The label and the figure lie between this bar and its neighbours on the line.
		previousEnd, nextStart := 0, len(text)
		if index > 0 {
			previousEnd = shapes[index-1][1]
		}
		if index+1 < len(shapes) {
			nextStart = shapes[index+1][0]
		}
		before := text[previousEnd:start]
		value := figure.FindString(before + " " + text[start:nextStart])
		showsProgress := value != "" || partlyFull.MatchString(text[start:end])
		bounds := layout.RowRect(l.Row, columns[start], columns[end-1]+1)
		if !showsProgress || bounds.Width < minBarWidth {
			continue
		}
		take(l)
		bar := newNode(roleProgressbar, progressLabel(before), bounds)
		bar.Value = value
		d.add(bar)
	}
}

// textWithColumns returns a line's text with its spaces as they are, and the column of each of its bytes.
func (d *detector) textWithColumns(l *layout.Line) (string, []int) {
	var text strings.Builder
	var columns []int
	for col := l.Start; col < l.End; col++ {
		text.WriteString(d.At(l.Row, col).Text)
		for len(columns) < text.Len() {
			columns = append(columns, col)
		}
	}
	return text.String(), columns
}

// progressLabel returns the text before a bar without its figures and its punctuation.
func progressLabel(before string) string {
	words := layout.SingleSpaced(figure.ReplaceAllString(before, ""))
	return strings.Trim(words, " :|[")
}

func isPercentage(text string) bool {
	return strings.HasSuffix(text, "%") && figure.FindString(text) == text
}
