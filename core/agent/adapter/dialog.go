package adapter

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/screen"
)

// maxTextRows bounds the text above a dialog's options.
const maxTextRows = 30

const checkMarks = "xX✓✔"

var (
	numberedOption = regexp.MustCompile(`^\s*(\d+)\. (.+)$`)
	// buttonLabel is words with single spaces between them.
	buttonLabel = regexp.MustCompile(`\S+( \S+)*`)
	checkbox    = regexp.MustCompile(`^(\[[ ` + checkMarks + `]\]|[•✓]) +`)
	// scrollArrow is a row that says that a list goes on.
	scrollArrow = regexp.MustCompile(`^\s*[▲▼]$`)
)

// ReadDialog returns the dialog on a screen, or nil if none can be read.
func ReadDialog(p *profile.Profile, frame *screen.Frame) *event.Dialog {
	return readDialog(p, markedLines(p, frame))
}

func readDialog(p *profile.Profile, screenLines []string) *event.Dialog {
	if boxed := readControls(p, insideLastBox(screenLines)); boxed != nil {
		return boxed
	}
	return readControls(p, screenLines)
}

func readControls(p *profile.Profile, allLines []string) *event.Dialog {
	var lines []string
	for _, line := range allLines {
		if !p.DialogNoise.Matches(line) && !scrollArrow.MatchString(line) {
			lines = append(lines, withoutRightBorder(line))
		}
	}
	if review := readAbove(p.Question.Review, lines); review != nil {
		review.IsReview = true
		review.Options = []event.Option{{Label: "Submit answers"}}
		return review
	}
	if field := readAbove(p.Question.Field, lines); field != nil {
		field.TakesText = true
		return field
	}
	if buttons := readButtons(p, lines); buttons != nil {
		return buttons
	}
	return readList(p, lines)
}

// readAbove returns a dialog without options, whose text ends where a pattern's match starts. It may be nil.
func readAbove(end profile.Pattern, lines []string) *event.Dialog {
	text := strings.TrimRight(strings.Join(lines, "\n"), "\n")
	groups := end.Groups(text)
	if groups == nil {
		return nil
	}
	row := strings.Count(text[:strings.LastIndex(text, groups[0])], "\n")
	dialog := &event.Dialog{}
	dialog.Text, dialog.MayLackStart = textAbove(lines[:row])
	return dialog
}

func option(p *profile.Profile, label string) event.Option {
	return event.Option{
		Label:     label,
		Approves:  p.Approve.Matches(label),
		Denies:    p.Deny.Matches(label),
		TakesText: p.Question.Other.Matches(label),
	}
}

// markIn returns the selection mark in a text, or "".
func markIn(p *profile.Profile, text string) string {
	if !p.Mark.IsSet() {
		return highlightAtStart.FindString(text)
	}
	if groups := p.Mark.Groups(text); groups != nil {
		return groups[0]
	}
	return ""
}

// readButtons returns the last row of buttons that has the mark, or nil.
func readButtons(p *profile.Profile, lines []string) *event.Dialog {
	for row, line := range slices.Backward(lines) {
		if !p.Buttons.Matches(line) {
			continue
		}
		withoutHints := line
		if !p.Mark.IsSet() {
			withoutHints = p.Buttons.Groups(line)[0]
		}
		labels := buttonLabel.FindAllString(withoutHints, -1)
		marked := slices.IndexFunc(labels, func(label string) bool { return markIn(p, label) != "" })
		if marked < 0 {
			continue
		}
		mark := markIn(p, labels[marked])
		labels[marked] = strings.Replace(labels[marked], mark, "", 1)
		dialog := &event.Dialog{Marked: marked, SideBySide: true}
		dialog.Text, dialog.MayLackStart = textAbove(lines[:row])
		for _, label := range labels {
			dialog.Options = append(dialog.Options, option(p, label))
		}
		return dialog
	}
	return nil
}

// readList returns the list of options around the last row that has the mark, or nil. It blanks the mark in lines.
func readList(p *profile.Profile, lines []string) *event.Dialog {
	marked := len(lines) - 1
	for marked >= 0 && markIn(p, lines[marked]) == "" {
		marked--
	}
	if marked < 0 {
		return nil
	}
	mark := markIn(p, lines[marked])
	lines[marked] = strings.Replace(lines[marked], mark, strings.Repeat(" ", utf8.RuneCountInString(mark)), 1)

	rows := alignedRows(lines, marked)
	doneRow := findDoneRow(p, lines)
	if numberedOption.MatchString(lines[marked]) || marked == doneRow {
		rows = numberedRows(lines, marked)
		if doneRow >= marked {
			rows = append(rows, doneRow)
		}
	}
	dialog := &event.Dialog{Marked: slices.Index(rows, marked)}
	dialog.Text, dialog.MayLackStart = textAbove(lines[:rows[0]])
	dialog.Multiple = !slices.ContainsFunc(rows, func(row int) bool {
		return row != doneRow && !checkbox.MatchString(withoutNumber(lines[row]))
	})
	for _, row := range rows {
		each := readOption(p, withoutNumber(lines[row]), dialog.Multiple)
		each.IsDone = row == doneRow
		dialog.TakesText = dialog.TakesText || each.TakesText && !each.Denies
		dialog.Options = append(dialog.Options, each)
	}
	return dialog
}

func withoutNumber(line string) string {
	return strings.TrimSpace(numberedOption.ReplaceAllString(line, "$2"))
}

func readOption(p *profile.Profile, text string, hasCheckbox bool) event.Option {
	box := ""
	if hasCheckbox {
		box = checkbox.FindString(text)
	}
	label, _, _ := strings.Cut(text[len(box):], "  ") // A description may follow after two spaces.
	read := option(p, label)
	read.Checked = strings.ContainsAny(box, checkMarks)
	return read
}

// findDoneRow returns the row without a number that ends a list of checkboxes, or -1.
func findDoneRow(p *profile.Profile, lines []string) int {
	for row, line := range slices.Backward(lines) {
		if numberedOption.MatchString(line) {
			break
		}
		followsCheckbox := slices.ContainsFunc(lines[max(0, row-2):row], func(above string) bool {
			return checkbox.MatchString(withoutNumber(above))
		})
		if followsCheckbox && p.Question.Done.Matches(strings.TrimSpace(line)) {
			return row
		}
	}
	return -1
}

// numberedRows returns the numbered rows from the last number 1 that is not below the mark, or from the first
// number of a list that has scrolled. Descriptions may stand between them.
func numberedRows(lines []string, marked int) []int {
	var rows []int
	for row, line := range lines {
		groups := numberedOption.FindStringSubmatch(line)
		if groups == nil {
			continue
		}
		if groups[1] == "1" && row <= marked {
			rows = nil
		}
		rows = append(rows, row)
	}
	return rows
}

// alignedRows returns the marked row and those of its neighbours that are indented as it is. Rows that are
// indented further are descriptions.
func alignedRows(lines []string, marked int) []int {
	indent := func(row int) int { return len(lines[row]) - len(strings.TrimLeft(lines[row], " ")) }
	isInList := func(row int) bool {
		if row < 0 || row >= len(lines) {
			return false
		}
		return lines[row] != "" && indent(row) >= indent(marked)
	}
	first := marked
	for isInList(first - 1) {
		first--
	}
	var rows []int
	for row := first; row <= marked || isInList(row); row++ {
		if indent(row) == indent(marked) {
			rows = append(rows, row)
		}
	}
	return rows
}

// textAbove reads upward to the dialog's top, which is a solid rule or two blank rows. It leaves out dashed rules.
func textAbove(lines []string) (joined string, mayLackStart bool) {
	mayLackStart = true
	var text []string
	for row := len(lines) - 1; row >= max(0, len(lines)-maxTextRows); row-- {
		line := strings.TrimSpace(lines[row])
		isSecondBlank := len(text) > 0 && line == "" && lines[row+1] == ""
		if isSecondBlank || strings.HasPrefix(line, "───") {
			mayLackStart = false
			break
		}
		if strings.Trim(line, "╌") != "" {
			text = append(text, line)
		}
	}
	slices.Reverse(text)
	return strings.Join(text, "\n"), mayLackStart
}
