package adapter

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/screen"
)

// maxTextRows bounds the text above a dialog's options.
const maxTextRows = 30

var (
	// buttonLabel is words with single spaces between them.
	buttonLabel = regexp.MustCompile(`\S+( \S+)*`)
	// scrollArrow is a row that says that a list goes on.
	scrollArrow = regexp.MustCompile(`^\s*[▲▼]$`)
)

// dialogReader has what it takes to read a dialog, besides the rows of the screen.
type dialogReader struct {
	profile *profile.Profile
	cols    int
	// askedLabels are those of the options in the tool calls that wait for the user's answer.
	askedLabels []string
}

// ReadDialog returns the dialog on a screen, or nil if none can be read.
func ReadDialog(p *profile.Profile, frame *screen.Frame) *event.Dialog {
	return dialogReader{profile: p, cols: frame.Cols}.read(markedLines(p, frame))
}

func (r dialogReader) read(screenLines []string) *event.Dialog {
	if boxed := r.readControls(insideLastBox(screenLines)); boxed != nil {
		return boxed
	}
	return r.readControls(screenLines)
}

func (r dialogReader) readControls(allLines []string) *event.Dialog {
	p := r.profile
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
	return r.readList(lines)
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
