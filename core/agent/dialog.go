package agent

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// The kinds of dialog that a turn may stop at. Any other is unexpected.
const (
	Permission = "permission"
	Question   = "question"
	// Input is a REPL's program that waits for a line, away from the prompt.
	Input = "input"
	// Startup is a dialog before the first prompt, such as whether to trust the directory.
	Startup = "startup"
)

const maxDialogRows = 30

// Dialog is a question on the agent's screen. It is the value of the thread's interrupt.
type Dialog struct {
	Kind    string   `json:"kind"`
	Text    string   `json:"text"`
	Options []string `json:"options"`
	// Tool is the call that a permission is for, where that is known.
	Tool *thread.Part `json:"tool,omitzero"`
	// selected is the index of the marked option.
	selected int
	// sideBySide says that the options are in one row.
	sideBySide bool
}

func (d *Dialog) sameAs(other *Dialog) bool {
	return other != nil && d.Text == other.Text && slices.Equal(d.Options, other.Options)
}

var numberedOption = regexp.MustCompile(`^\s*(\d+)\. (.+)$`)

// readDialog returns the list of options around the last row that has the mark, or nil. It changes lines.
func readDialog(lines []string, mark Pattern) *Dialog {
	marked := len(lines) - 1
	for marked >= 0 && !mark.in(lines[marked]) {
		marked--
	}
	if marked < 0 {
		return nil
	}
	found := mark.groups(lines[marked])[0]
	lines[marked] = strings.Replace(lines[marked], found, strings.Repeat(" ", utf8.RuneCountInString(found)), 1)
	rows := optionRows(lines, marked)
	dialog := &Dialog{Text: textAbove(lines[:rows[0]]), selected: slices.Index(rows, marked)}
	for _, row := range rows {
		label, _, _ := strings.Cut(strings.TrimSpace(numberedOption.ReplaceAllString(lines[row], "$2")), "  ") // a description may follow
		dialog.Options = append(dialog.Options, label)
	}
	return dialog
}

var buttonLabel = regexp.MustCompile(`\S+( \S+)*`)

// readButtons returns the options of a row of buttons that has the mark, or nil.
func readButtons(lines []string, buttons, mark Pattern) *Dialog {
	for row, line := range slices.Backward(lines) {
		if !buttons.in(line) {
			continue
		}
		labels := buttonLabel.FindAllString(line, -1)
		if marked := slices.IndexFunc(labels, mark.in); marked >= 0 {
			labels[marked] = strings.Replace(labels[marked], mark.groups(labels[marked])[0], "", 1)
			return &Dialog{Text: textAbove(lines[:row]), Options: labels, selected: marked, sideBySide: true}
		}
	}
	return nil
}

// keyToward names the key that moves the mark closer to an option.
func (d *Dialog) keyToward(option int) string {
	back, forward := "Up", "Down"
	if d.sideBySide {
		back, forward = "Left", "Right"
	}
	if option < d.selected {
		return back
	}
	return forward
}

// optionRows takes the rows from the number 1 on, between which descriptions may stand. Without
// numbers, it takes the neighbours that are indented as the marked row is.
func optionRows(lines []string, marked int) (rows []int) {
	if numberedOption.MatchString(lines[marked]) {
		for row, line := range lines {
			if found := numberedOption.FindStringSubmatch(line); found != nil {
				if found[1] == "1" && row <= marked {
					rows = nil
				}
				rows = append(rows, row)
			}
		}
		return rows
	}
	indent := func(row int) int { return len(lines[row]) - len(strings.TrimLeft(lines[row], " ")) }
	within := func(row int) bool {
		return row >= 0 && row < len(lines) && lines[row] != "" && indent(row) >= indent(marked)
	}
	first := marked
	for within(first - 1) {
		first--
	}
	for row := first; row <= marked || within(row); row++ {
		if indent(row) == indent(marked) {
			rows = append(rows, row)
		}
	}
	return rows
}

// textAbove reads upward to the dialog's top: a solid rule, or two blank rows.
func textAbove(lines []string) string {
	var text []string
	for row := len(lines) - 1; row >= max(0, len(lines)-maxDialogRows); row-- {
		line := strings.TrimSpace(lines[row])
		if strings.HasPrefix(line, "───") || len(text) > 0 && line == "" && lines[row+1] == "" {
			break
		}
		if strings.Trim(line, "╌") != "" {
			text = append(text, line)
		}
	}
	slices.Reverse(text)
	return strings.Join(text, "\n")
}

// Answer is a reply to a dialog: yes or no, or else an option's label. To an Input dialog, Text comes first.
type Answer struct {
	Approve *bool
	Text    *string
}

// choice is the index of an option or, for an Input dialog, a line to type.
type choice struct {
	option int
	line   string
}

// denial is the option that stands for the profile's deny key.
const denial = -1

// resolve finds what an answer means. A part of a label will do if only one has it.
func (d *Dialog) resolve(answer Answer, approve Pattern) (choice, error) {
	index := -1
	switch {
	case d.Kind == Input && answer.Text != nil && !strings.ContainsAny(*answer.Text, "\r\n"):
		return choice{line: *answer.Text}, nil
	case answer.Approve != nil && !*answer.Approve:
		return choice{option: denial}, nil
	case d.Kind == Input:
		return choice{}, fault.New(fault.InvalidInput, "the program asks for one line of text; nothing was typed")
	case answer.Approve != nil:
		index = slices.IndexFunc(d.Options, approve.in)
	case answer.Text != nil && *answer.Text != "":
		contains := func(label string) bool {
			return strings.Contains(strings.ToLower(label), strings.ToLower(*answer.Text))
		}
		if index = slices.Index(d.Options, *answer.Text); index < 0 {
			if index = slices.IndexFunc(d.Options, contains); slices.ContainsFunc(d.Options[index+1:], contains) {
				index = -1
			}
		}
	}
	if index < 0 {
		return choice{}, fault.New(fault.InvalidInput, "the answer fits none of the dialog's options, or several; nothing was typed").
			Suggest("Answer with one of: %q", d.Options).With("options", d.Options)
	}
	return choice{option: index}, nil
}
