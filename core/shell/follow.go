package shell

import (
	"regexp"

	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

// The methods here are for a caller that knows a REPL's prompt, and so decides by itself when a line is done.

// Follow collects what comes after the prompt that is shown now: a line that someone else types, and its output.
func (s *Shell) Follow() *Command {
	c := &Command{shell: s, followed: true, linesBefore: s.session.LinesEntered()}
	c.collect()
	c.typedAt.text = lineBeforeCursor(c.collectedAfter)
	return c
}

// Entered reports whether a line end has been typed since Follow. Before that, nothing shown is a command.
func (c *Command) Entered() bool { return c.shell.session.LinesEntered() > c.linesBefore }

// Waiting reports whether the program has prompted since the line and is reading. It then also returns the text to
// the left of the cursor.
func (c *Command) Waiting() (beforeCursor string, waiting bool) {
	now, isReading, err := c.shell.prompt()
	if err != nil || !isReading {
		return "", false
	}
	output, _ := c.collector.Bytes()
	hasPrompted := len(output) > 0 && now.text != ""
	return now.View.BeforeCursor(), c.followed || c.typedAt.text == "" || hasPrompted
}

// NeedsInput reports whether only input lets the program go on, whether or not it has prompted.
func (c *Command) NeedsInput() bool { return c.shell.session.NeedsInput() }

var trailingSpaces = regexp.MustCompile(`(?m) +$`)

// Output returns what the line has printed so far, without spaces at line ends. atPrompt leaves out the last prompt.
func (c *Command) Output(atPrompt bool) string {
	view, err := c.shell.session.View(0)
	if err != nil {
		return ""
	}
	observed := progress{stage: running, recorded: c.recorded(view.Frame)}
	observed.prompt.View = view
	if atPrompt {
		observed.stage = finished
		observed.prompt.text = c.promptAtEndOf(lineBeforeCursor(view.Frame))
	}
	output, lacksStart := c.outputAt(observed)
	text, isCut := transcript.LastLines(output)
	text = trailingSpaces.ReplaceAllString(text, "")
	if isCut || lacksStart {
		return "[the start is left out]\n" + text
	}
	return text
}

// promptAtEndOf returns the prompt in a line, without any output that lacks a line end and so stands before it.
func (c *Command) promptAtEndOf(line string) string {
	if line == "" {
		return ""
	}
	outermost, _ := c.shell.outermost()
	first := level{text: c.typedAt.text}
	return first.promptIn(outermost.promptIn(line))
}
