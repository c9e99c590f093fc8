package adapter

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
)

// This file finds the options of a dialog that lists them one below the other.

const checkMarks = "xX✓✔"

var (
	numberedOption = regexp.MustCompile(`^\s*(\d+)\. (.+)$`)
	checkbox       = regexp.MustCompile(`^(\[[ ` + checkMarks + `]\]|[•✓]) +`)
)

// readList returns the list of options around the last row that has the mark, or nil. It changes lines.
func (r dialogReader) readList(lines []string) *event.Dialog {
	marked := takeMark(r.profile, lines)
	if marked < 0 {
		return nil
	}
	mendCheckboxes(lines)

	rows := r.alignedRows(lines, marked)
	doneRow := findDoneRow(r.profile, lines)
	if numberedOption.MatchString(lines[marked]) || marked == doneRow {
		rows = numberedRows(lines, marked)
		if doneRow >= marked {
			rows = append(rows, doneRow)
		}
	}
	dialog := &event.Dialog{Marked: slices.Index(rows, marked)}
	dialog.Text, dialog.MayLackStart = textAbove(lines[:rows[0]])
	dialog.Multiple = !slices.ContainsFunc(rows, func(row int) bool {
		return row != doneRow && !hasCheckbox(lines[row])
	})
	for _, row := range rows {
		each := r.readOption(rowsOfOption(lines, row, rows), dialog.Multiple)
		each.IsDone = row == doneRow
		if each.TakesText && !each.Denies {
			dialog.TakesText = true
		}
		dialog.Options = append(dialog.Options, each)
	}
	return dialog
}

// takeMark replaces the last mark in lines with spaces, and returns its row, or -1.
func takeMark(p *profile.Profile, lines []string) int {
	for row, line := range slices.Backward(lines) {
		if mark := markIn(p, line); mark != "" {
			lines[row] = strings.Replace(line, mark, strings.Repeat(" ", utf8.RuneCountInString(mark)), 1)
			return row
		}
	}
	return -1
}

func withoutNumber(line string) string {
	return strings.TrimSpace(numberedOption.ReplaceAllString(line, "$2"))
}

func hasCheckbox(line string) bool { return checkbox.MatchString(withoutNumber(line)) }

func (r dialogReader) readOption(rows []string, isCheckbox bool) event.Option {
	text := withoutNumber(rows[0])
	box := ""
	if isCheckbox {
		box = checkbox.FindString(text)
	}
	read := option(r.profile, r.wholeLabel(text[len(box):], rows))
	read.Checked = strings.ContainsAny(box, checkMarks)
	return read
}

// findDoneRow returns the row without a number that ends a list of checkboxes, or -1.
func findDoneRow(p *profile.Profile, lines []string) int {
	for row, line := range slices.Backward(lines) {
		if numberedOption.MatchString(line) {
			break
		}
		followsCheckbox := slices.ContainsFunc(lines[max(0, row-2):row], hasCheckbox)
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

// alignedRows returns the marked row and those of its neighbours that are indented as it is. Between them may stand
// rows that are indented further, and the rest of a wrapped label, which Copilot indents less.
func (r dialogReader) alignedRows(lines []string, marked int) []int {
	listIndent := indentOf(lines[marked])
	var rows []int
	for row, line := range lines {
		isIndented := line != "" && indentOf(line) >= listIndent
		isRestOfLabel := len(rows) > 0 && r.wrapsInto(lines[row-1], line)
		switch {
		case row == marked, isIndented && indentOf(line) == listIndent:
			rows = append(rows, row)
		case isIndented, isRestOfLabel:
			// The row belongs to the option above it.
		case row > marked:
			return rows
		default:
			rows = nil
		}
	}
	return rows
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
