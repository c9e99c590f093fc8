package adapter

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
)

// maxTextRows bounds the text above a dialog's options.
const maxTextRows = 30

var (
	numberedOption = regexp.MustCompile(`^\s*(\d+)\. (.+)$`)
	// buttonLabel is words with single spaces between them.
	buttonLabel = regexp.MustCompile(`\S+( \S+)*`)
)

// readDialog returns the dialog on a screen, or nil if no option has the mark.
func readDialog(p *profile.Profile, screenLines []string) *event.Dialog {
	lines := slices.DeleteFunc(slices.Clone(screenLines), p.DialogNoise.Matches)
	if buttons := readButtons(p, lines); buttons != nil {
		return buttons
	}
	return readList(p, lines)
}

func option(p *profile.Profile, label string) event.Option {
	return event.Option{Label: label, Approves: p.Approve.Matches(label), Denies: p.Deny.Matches(label)}
}

// readButtons returns the last row of buttons that has the mark, or nil.
func readButtons(p *profile.Profile, lines []string) *event.Dialog {
	for row, line := range slices.Backward(lines) {
		if !p.Buttons.Matches(line) {
			continue
		}
		labels := buttonLabel.FindAllString(line, -1)
		marked := slices.IndexFunc(labels, p.Mark.Matches)
		if marked < 0 {
			continue
		}
		mark := p.Mark.Groups(labels[marked])[0]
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
	for marked >= 0 && !p.Mark.Matches(lines[marked]) {
		marked--
	}
	if marked < 0 {
		return nil
	}
	mark := p.Mark.Groups(lines[marked])[0]
	lines[marked] = strings.Replace(lines[marked], mark, strings.Repeat(" ", utf8.RuneCountInString(mark)), 1)

	rows := alignedRows(lines, marked)
	if numberedOption.MatchString(lines[marked]) {
		rows = numberedRows(lines, marked)
	}
	dialog := &event.Dialog{Marked: slices.Index(rows, marked)}
	dialog.Text, dialog.MayLackStart = textAbove(lines[:rows[0]])
	for _, row := range rows {
		withoutNumber := strings.TrimSpace(numberedOption.ReplaceAllString(lines[row], "$2"))
		label, _, _ := strings.Cut(withoutNumber, "  ") // A description may follow after two spaces.
		dialog.Options = append(dialog.Options, option(p, label))
	}
	return dialog
}

// numberedRows returns the numbered rows from the last number 1 that is not below the mark. Descriptions may
// stand between them.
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
