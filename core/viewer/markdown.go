package viewer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

// These keep the Markdown short enough for a log, and for a model's context. Each cut is marked.
const (
	shownSteps      = 30
	shownMessages   = 10
	shownLines      = 60
	shownScrollback = 30
	shownLineLength = 1000
	// linesAround is how many lines of source stand before and after the one that has failed.
	linesAround = 3
)

// Markdown returns the trace as a short text: the failure, the last steps, and each terminal at the end.
func (t *Trace) Markdown() []byte {
	var text document
	if t.Failure == nil {
		text.paragraph("# Passed: %s", inlineCode(t.Title))
	} else {
		text.paragraph("# Failed: %s", inlineCode(t.Title))
		t.writeFailure(&text)
	}
	text.paragraph("## Steps")
	text.block(t.describeSteps())
	for index := range t.Terminals {
		t.writeTerminal(&text, index)
	}
	return []byte(strings.TrimSuffix(text.String(), "\n"))
}

func (t *Trace) writeFailure(text *document) {
	text.block(firstLines(cmp.Or(t.Failure.Message, "The test runner gave no message.")))
	for index, location := range t.Failure.Stack {
		place := inlineCode(location.String())
		if index == 0 {
			text.paragraph("At %s:", place)
			text.block(t.excerpt(location))
		} else {
			text.paragraph("Called from %s: %s", place, inlineCode(t.Sources[location.File][location.Line]))
		}
	}
	if t.Failure.Step == None {
		return
	}
	step := t.Steps[t.Failure.Step]
	if step.After != nil {
		text.paragraph("The screen when step %d failed:", t.Dropped+t.Failure.Step+1)
		text.block(step.After.Describe())
	}
}

func (l Location) String() string { return fmt.Sprintf("%s:%d", l.File, l.Line) }

func (t *Trace) excerpt(location Location) string {
	var lines []string
	for number := location.Line - linesAround; number <= location.Line+linesAround; number++ {
		line, known := t.Sources[location.File][number]
		marker := " "
		if number == location.Line {
			marker = ">"
		}
		if known {
			lines = append(lines, fmt.Sprintf("%s %4d | %s", marker, number, line))
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), "The file could not be read.")
}

// describeSteps lists the last steps, or those around the failure if many have followed it.
func (t *Trace) describeSteps() string {
	end := len(t.Steps)
	if t.Failure != nil && t.Failure.Step != None {
		end = min(end, t.Failure.Step+shownSteps/2)
	}
	start := max(0, end-shownSteps)
	var lines []string
	if t.Dropped+start > 0 {
		lines = append(lines, fmt.Sprintf("(%d earlier steps)", t.Dropped+start))
	}
	for index := start; index < end; index++ {
		lines = append(lines, t.describeStep(index))
	}
	if end < len(t.Steps) {
		lines = append(lines, fmt.Sprintf("(%d later steps)", len(t.Steps)-end))
	}
	return cmp.Or(strings.Join(lines, "\n"), "(none)")
}

func (t *Trace) describeStep(index int) string {
	step := t.Steps[index]
	line := fmt.Sprintf("%d. ", t.Dropped+index+1)
	if step.Terminal != None && len(t.Terminals) > 1 {
		line += "[" + t.Terminals[step.Terminal].Name + "] "
	}
	line += fmt.Sprintf("%s -> %s, %.1f ms", step.Label, step.Result, step.DurationMs)
	isTheFailure := t.Failure != nil && t.Failure.Step == index
	switch {
	case isTheFailure:
		line += ", the test's failure"
	case step.Error != "":
		line += ", and the test went on"
	}
	if step.Exit != "" {
		line += "; the program " + step.Exit
	}
	if step.Source.File != "" {
		line += " (" + step.Source.String() + ")"
	}
	return line
}

func (t *Trace) writeTerminal(text *document, index int) {
	terminal := t.Terminals[index]
	text.paragraph("## Terminal %s", inlineCode(terminal.Name))
	text.paragraph("%s %s.", inlineCode(terminal.Command), terminal.State)
	if terminal.Conversation != nil {
		text.block(describeConversation(terminal.Conversation))
	}
	if terminal.Final == nil {
		return
	}
	if history := terminal.Final.History; len(history) > 0 && !terminal.Final.Alternate {
		recent := screen.Frame{History: history[max(0, len(history)-shownScrollback):]}
		text.paragraph("The last rows that have scrolled off its screen:")
		text.block(strings.Join(recent.Numbered(), "\n"))
	}
	if t.failedOnLastScreen(index) {
		text.paragraph("Its last screen is the one that is shown with the failure.")
	} else {
		text.block(terminal.Final.Describe())
	}
}

// failedOnLastScreen reports whether a terminal's last screen reads like the one that is shown with the failure.
func (t *Trace) failedOnLastScreen(terminal int) bool {
	if t.Failure == nil || t.Failure.Step == None {
		return false
	}
	step := t.Steps[t.Failure.Step]
	if step.Terminal != terminal || step.After == nil {
		return false
	}
	return slices.Equal(step.After.Lines(), t.Terminals[terminal].Final.Lines())
}

func describeConversation(conversation *Conversation) string {
	var lines []string
	start := max(0, len(conversation.Messages)-shownMessages)
	if start > 0 {
		lines = append(lines, fmt.Sprintf("(%d earlier messages)", start))
	}
	for _, message := range conversation.Messages[start:] {
		for _, part := range message.Parts {
			lines = append(lines, message.Role+": "+firstLines(part.describe()))
		}
		if message.Error != "" {
			lines = append(lines, "error: "+firstLines(message.Error))
		}
	}
	if question := conversation.Question; question != nil {
		lines = append(lines, "waiting for an answer: "+firstLines(question.Text))
		for _, option := range question.Options {
			lines = append(lines, "  - "+option)
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), "(no messages)")
}

func (p Part) describe() string {
	if p.Type != thread.ToolPart {
		return p.Text
	}
	var arguments []string
	for _, argument := range p.Input {
		arguments = append(arguments, fmt.Sprintf("%s=%q", argument.Name, argument.Value))
	}
	return fmt.Sprintf("%s(%s) -> %s %s", p.Text, strings.Join(arguments, ", "), p.State, p.Output)
}

func firstLines(text string) string {
	lines := strings.Split(text, "\n")
	if len(lines) <= shownLines {
		return text
	}
	shown := strings.Join(lines[:shownLines], "\n")
	return fmt.Sprintf("%s\n(%d more lines are on the page)", shown, len(lines)-shownLines)
}

// document is Markdown in which all text of a test or a program is code, so that none of it can be markup.
type document struct{ strings.Builder }

func (d *document) paragraph(format string, args ...any) { fmt.Fprintf(d, format+"\n\n", args...) }

func (d *document) block(text string) {
	lines := strings.Split(text, "\n")
	for index, line := range lines {
		lines[index] = strings.TrimRight(printable(line), " ")
	}
	content := strings.Join(lines, "\n")
	fence := fenceFor(content, "```")
	d.paragraph("%s\n%s\n%s", fence, content, fence)
}

func inlineCode(text string) string {
	text = printable(strings.Join(strings.Fields(text), " "))
	fence := fenceFor(text, "`")
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// fenceFor returns a row of backticks that is longer than any in the text.
func fenceFor(text, shortest string) string {
	fence := shortest
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

// printable shortens a very long line, and replaces the control characters that would act on a log's terminal.
func printable(line string) string {
	chars := []rune(line)
	if len(chars) > shownLineLength {
		line = fmt.Sprintf("%s (%d more characters)", string(chars[:shownLineLength]), len(chars)-shownLineLength)
	}
	return strings.Map(func(char rune) rune {
		if unicode.IsControl(char) && char != '\t' {
			return unicode.ReplacementChar
		}
		return char
	}, line)
}
