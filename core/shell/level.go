package shell

import (
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/proc"
)

// level is a shell or a REPL, as it was at its latest prompt.
type level struct {
	reader proc.Reader
	// text is the prompt's last line.
	text        string
	pasteMode   bool
	multiplexed bool
	// takesCommands is false for a session's own program whose first prompt may just as well be a question.
	takesCommands bool
}

func newLevel(now prompt) level {
	return level{
		reader:        now.reader,
		text:          now.text,
		pasteMode:     now.Modes.BracketedPaste,
		multiplexed:   now.multiplexed,
		takesCommands: commandPrompt.MatchString(now.text) || (now.isShell() && now.isInteractive()),
	}
}

// updated returns the level as it is at a later prompt of its own.
func (l level) updated(now prompt) level {
	later := newLevel(now)
	later.takesCommands = l.takesCommands
	later.text = l.promptIn(now.text)
	return later
}

// promptIn returns this level's prompt in a line, without any output that lacks a line end and so stands before it.
// If the line is empty, a background job has printed a line since the prompt.
func (l level) promptIn(line string) string {
	endsInPrompt := l.text != "" && strings.HasSuffix(line, l.text)
	if line == "" || endsInPrompt {
		return l.text
	}
	return line
}

// isAt reports whether a program waits at this level's own prompt.
func (l level) isAt(now prompt) bool {
	if now.reader.Program != l.reader.Program || l.asksForMore(now) {
		return false
	}
	// A shell that does nothing else is at its prompt exactly when it waits where it has waited before. An
	// interpreter may wait at that place for any line, so its prompt must be there too.
	if l.takesCommands && l.reader.IsExclusive() && now.reader.IsExclusive() {
		return now.reader.Place == l.reader.Place && (now.isShell() || l.isShownIn(now) || now.mayHaveChanged)
	}
	// Any other program may read all the time, so its prompt must be back too.
	if l.pasteMode && !now.Modes.BracketedPaste {
		return false
	}
	return l.isShownIn(now)
}

// isShownIn reports whether the text left of the cursor is this level's prompt, or one that it may have become.
func (l level) isShownIn(now prompt) bool {
	if strings.HasSuffix(withoutDigits(now.text), withoutDigits(l.text)) {
		return true
	}
	// "age> " after "name> " is a script's next question.
	isOtherLabel := labelPrompt.MatchString(now.text) && labelPrompt.MatchString(l.text) && !now.isShell()
	if isOtherLabel && !now.mayHaveChanged {
		return false
	}
	looksLikePrompt := commandPrompt.MatchString(now.text) || now.isShell()
	hasSameSign := closingSign.FindString(now.text) == closingSign.FindString(l.text)
	return l.takesCommands && looksLikePrompt && (hasSameSign || now.reader.IsExclusive())
}

// closingSign matches the punctuation that a prompt ends in, which stays when its directory or its counter changes.
var closingSign = regexp.MustCompile(`[^\pL\pN\s/~.)\]]*[^\pL\pN\s] ?$`)

var digits = regexp.MustCompile(`\d+`)

func withoutDigits(text string) string { return digits.ReplaceAllString(text, "") }

// asksForMore reports whether a prompt of this level's program asks for the rest of a statement.
func (l level) asksForMore(now prompt) bool {
	if now.text == l.text {
		return false
	}
	if continuation.MatchString(now.text) {
		return true
	}
	return bareContinuation.MatchString(now.text) && !now.mayHaveChanged
}
