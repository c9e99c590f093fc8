package shell

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/shell/integration"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

// outputAt returns what the command has written so far, and whether its start is missing.
func (c *Command) outputAt(observed progress) (text string, truncated bool) {
	now := observed.prompt
	r := observed.recorded
	isAtPrompt := now.View.Exit == nil && slices.Contains([]stage{finished, prompting, incomplete}, observed.stage)
	isInEditor := c.entry.PasteMode && !transcript.Accepted(r.bytes)
	hasNotStarted := observed.stage == incomplete || (observed.stage == running && c.shell.integration.AtPrompt())
	// A shell that was left on the alternate screen, by a crashed program for one, writes there as it does elsewhere.
	staysInShell := isAtPrompt && now.isShell() && c.typedAt.View.Alternate
	switch {
	case now.multiplexed:
		return c.outputInMultiplexer(now, isAtPrompt)
	case now.View.Alternate && !staysInShell:
		return strings.TrimLeft(strings.Join(now.View.Lines(), "\n"), "\n"), false
	case isInEditor && hasNotStarted:
		return "", false
	case !isAtPrompt:
		return c.text(r, nil), r.truncated
	case now.reader.IsPiped():
		return c.pipedText(r, now), r.truncated
	default:
		return c.text(r, new(c.promptText(now))), r.truncated
	}
}

func (c *Command) outputInMultiplexer(now prompt, isAtPrompt bool) (text string, truncated bool) {
	text, truncated = textBelow(c.typedAt.text+c.line, now.View.Frame)
	if truncated && c.isAnswer { // A password is not echoed.
		text, truncated = textBelow(c.typedAt.text, now.View.Frame)
	}
	if isAtPrompt {
		text = transcript.TrimPrompt(text, c.promptText(now))
	}
	return text, truncated && c.typedAt.multiplexed
}

// pipedText is for a shell that writes through a program such as tee. Its output may arrive after the marks, and
// even after the prompt, so nothing can be cut off at the end.
func (c *Command) pipedText(r recorded, now prompt) string {
	output := transcript.WithoutLineEndSigns(c.afterEcho(r, r.bytes))
	text := transcript.Text(output, r.size)
	known, _ := c.shell.levelOfProgram(now)
	if known.text != "" && strings.Contains(text, known.text) {
		return transcript.CutOutPrompt(text, known.text)
	}
	return transcript.TrimPrompt(text, c.promptText(now))
}

// promptText returns the prompt without any output that stands before it on its line.
func (c *Command) promptText(now prompt) string {
	if known, ok := c.shell.levelAt(now); ok && strings.HasSuffix(now.text, known.text) {
		return known.text
	}
	if spelled, ok := c.spelledPrompt(now); ok {
		return spelled
	}
	return now.text
}

// spelledPrompt returns the end of the cursor's line if the command has it in quotes, as PS1='new> ' does.
func (c *Command) spelledPrompt(now prompt) (string, bool) {
	for index := range now.text {
		ending := now.text[index:]
		if strings.Contains(c.line, "'"+ending+"'") || strings.Contains(c.line, `"`+ending+`"`) {
			return ending, true
		}
	}
	return "", false
}

// text returns what the command has written. If the output ends in a prompt, endingPrompt has the last line that
// this prompt had before, or has now if it is new.
func (c *Command) text(r recorded, endingPrompt *string) string {
	if proc.UsesConsoles {
		return c.textInConsole(r, endingPrompt)
	}
	output, isCut := c.beforePrompt(r, endingPrompt != nil)
	text := transcript.Text(c.afterEcho(r, output), r.size)
	text = integration.TrimHookEcho(text)
	if c.typedAt.Mode.Echo {
		text = strings.TrimPrefix(text, c.answeredByKey)
	}
	if c.followed {
		text = strings.TrimPrefix(text, strings.TrimRight(c.typedAt.text, " "))
		text = strings.TrimPrefix(text, " ")
	}
	if endingPrompt != nil && !isCut {
		return transcript.TrimPrompt(text, *endingPrompt)
	}
	return text
}

func (c *Command) textInConsole(r recorded, endingPrompt *string) string {
	line, text := transcript.TextBelow(c.collectedAfter, r.bytes, r.size)
	if c.followed {
		typed := strings.TrimPrefix(line, strings.TrimRight(c.typedAt.text, " "))
		text = strings.TrimPrefix(typed, " ") + "\n" + text
	}
	if endingPrompt != nil {
		return transcript.TrimPrompt(text, *endingPrompt)
	}
	return text
}

// beforePrompt cuts the bytes where the next prompt starts, if a mark or the line editor shows that.
func (c *Command) beforePrompt(r recorded, atPrompt bool) (output []byte, isCut bool) {
	if mark, ok := firstMark(c.fromLastStart(r.ours), endKinds...); ok {
		return r.bytes[:mark.Start], true
	}
	if !atPrompt {
		return r.bytes, false
	}
	if mark, ok := firstMark(c.fromLastStart(r.standard), integration.Finished, integration.PromptStart); ok {
		output, _ = transcript.CutLineEndSign(r.bytes[:mark.Start])
		return output, true
	}
	return transcript.CutPrompt(r.bytes, r.size)
}

// afterEcho returns what follows the line editor's drawing in output, which is a start of the recorded bytes.
func (c *Command) afterEcho(r recorded, output []byte) []byte {
	switch {
	case c.followed:
		// A line editor may draw its whole row again, so the row starts as it was.
		return slices.Concat([]byte(c.typedAt.text), output)
	case r.truncated || c.answeredByKey != "":
		return output
	}
	marks := r.ours
	if !c.expectsMarks && !c.isAnswer && !hasMark(marks, integration.OutputStart) {
		marks = r.standard
	}
	if mark, ok := firstMark(marks, integration.OutputStart); ok && mark.End <= len(output) {
		return output[mark.End:]
	}
	return c.entry.SkipEcho(output, r.size)
}
