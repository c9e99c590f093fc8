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
	text      string
	pasteMode bool
	// takesCommands is false for a session's own program whose first prompt may just as well be a question.
	takesCommands bool
}

func newLevel(now prompt) level {
	return level{
		reader:        now.reader,
		text:          now.text,
		pasteMode:     now.Modes.BracketedPaste,
		takesCommands: commandPrompt.MatchString(now.text) || now.isShell() && now.isInteractive(),
	}
}

// updated returns the level as it is at a later prompt of its own.
func (l level) updated(now prompt) level {
	later := newLevel(now)
	later.takesCommands = l.takesCommands
	// What stands before an unchanged prompt is output without a line end. If nothing stands there, a background
	// job has printed a line since.
	if now.text == "" || l.text != "" && strings.HasSuffix(now.text, l.text) {
		later.text = l.text
	}
	return later
}

// isAt reports whether a program waits at this level's own prompt.
func (l level) isAt(now prompt) bool {
	if now.reader.Program != l.reader.Program || l.asksForMore(now) {
		return false
	}
	// A program that does nothing else is at its prompt exactly when it waits where it has waited before.
	if l.takesCommands && l.reader.IsExclusive() && now.reader.IsExclusive() {
		return now.reader.Place == l.reader.Place
	}
	// Any other may read all the time, so its prompt must be back too.
	if l.pasteMode && !now.Modes.BracketedPaste {
		return false
	}
	if strings.HasSuffix(withoutDigits(now.text), withoutDigits(l.text)) {
		return true
	}
	looksLikePrompt := commandPrompt.MatchString(now.text) || now.isShell()
	return l.takesCommands && looksLikePrompt && sign.FindString(now.text) == sign.FindString(l.text)
}

// sign matches the punctuation that a prompt ends in, which stays when its directory or its counter changes.
var sign = regexp.MustCompile(`[^\pL\pN\s/~.)\]]*[^\pL\pN\s] ?$`)

var digits = regexp.MustCompile(`\d+`)

func withoutDigits(text string) string { return digits.ReplaceAllString(text, "") }

// asksForMore reports whether a prompt of this level's program asks for the rest of a statement.
func (l level) asksForMore(now prompt) bool {
	if now.text == l.text {
		return false
	}
	return continuation.MatchString(now.text) || bareContinuation.MatchString(now.text) && !now.followsOutput
}
