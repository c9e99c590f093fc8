package shell

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/shell/integration"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

// stage is how far a command has come.
type stage int

const (
	running stage = iota
	// finished means that the prompt at which it was entered is back, or one around that.
	finished
	// asking means that it waits for an answer or for keys.
	asking
	// prompting means that it has started a shell or a REPL, which shows its prompt.
	prompting
	// incomplete means that it has not started, because the program wants the rest of the statement.
	incomplete
	// stopped means that a signal has stopped the session's own program.
	stopped
)

// stageAt decides what it means for the command that a program waits for input.
func (c *Command) stageAt(now prompt, r recorded) stage {
	s := c.shell
	if s.isOwnShell(now) && hasMark(r.ours, integration.Finished, integration.PromptStart, integration.Rejected) {
		return finished
	}
	// The prompt at which the line was typed is still on the screen.
	if !r.hasLeftLine() && !now.reader.IsExclusive() && !c.isAnswer && c.typedAt.showsText() {
		return running
	}
	known, isKnownProgram := s.levelOfProgram(now)
	asksForMore := isKnownProgram && known.asksForMore(now)
	if asksForMore || c.isInEditor(now, r) {
		return incomplete
	}
	_, isAtLevel := s.levelAt(now)
	if isAtLevel || c.isMarkedFinishedByOthers(now, r) {
		return finished
	}
	if isKnownProgram && now.isGuessed() && c.hasSetPrompt(now) && commandPrompt.MatchString(now.text) {
		return finished
	}
	if !now.mayAwaitAnswer() {
		return running
	}
	if !s.startsLevel(now) {
		return asking
	}
	if !c.isAnswer && !s.session.HasJob(c.typedAt.Mode.Foreground) {
		return finished // The line has ended a REPL, and the shell around it had never been seen.
	}
	return prompting
}

// isInEditor reports whether a shell that marks the start of each command has not started this one. bash also runs
// no hook for a line that it refuses, as it does for a failed history expansion, but it then prints why.
func (c *Command) isInEditor(now prompt, r recorded) bool {
	if !c.expectsMarks || !c.shell.isAtMarkedPrompt(now) {
		return false
	}
	_, isAtLevel := c.shell.levelAt(now)
	isGuessedBash := now.isGuessed() && now.programName() == "bash"
	isBack := isAtLevel && (now.reader.IsExclusive() || isGuessedBash)
	isRefused := isBack && transcript.Accepted(r.bytes) == c.entry.PasteMode && c.hasWritten(r, now)
	return !isRefused
}

// isMarkedFinishedByOthers reports whether the user's own prompt has marked the end of the line that it took.
func (c *Command) isMarkedFinishedByOthers(now prompt, r recorded) bool {
	isSameProgram := now.reader.Program == c.typedAt.reader.Program
	return isSameProgram && !c.expectsMarks && hasMark(c.fromLastStart(r.standard), integration.Finished)
}

// mayHaveChangedPrompt reports whether an unknown prompt may be the new main prompt of the program that took the line.
func (c *Command) mayHaveChangedPrompt(r recorded, now prompt) bool {
	s := c.shell
	if s.integration != nil && !s.integration.MarksOnlyItsPrompt() && s.isOwnShell(now) {
		return false // The shell would have marked its main prompt.
	}
	if c.hasSetPrompt(now) {
		return true
	}
	// "use shop" leads to "shop> ".
	if label := labelPrompt.FindStringSubmatch(now.text); label != nil {
		return !c.isAnswer && slices.Contains(strings.Fields(c.line), label[1])
	}
	return bareContinuation.MatchString(now.text) && c.hasWritten(r, now)
}

var setsPrompt = regexp.MustCompile(`(?i)ps1|prompt`)

// hasSetPrompt reports whether the line names a variable for the prompt, and spells the one that is shown.
func (c *Command) hasSetPrompt(now prompt) bool {
	spelled, _ := c.spelledPrompt(now)
	return spelled != "" && setsPrompt.MatchString(c.line)
}

func (c *Command) hasWritten(r recorded, now prompt) bool {
	return strings.TrimSpace(c.text(r, &now.text)) != ""
}
