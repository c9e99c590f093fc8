package transcript

import (
	"bytes"
	"regexp"
	"strings"
)

// A line editor turns bracketed paste on when it prompts, and off when it has finished with the line.
const (
	pasteOn  = "\x1b[?2004h"
	pasteOff = "\x1b[?2004l"
)

// Entry is how a line was entered, which decides what of the following output is still its echo.
type Entry struct {
	Line string
	// PasteMode says that bracketed paste was on at the prompt.
	PasteMode bool
	// Echoed says that the line was left of the cursor before Enter.
	Echoed bool
	// Prompt is the text that stood left of the line.
	Prompt string
	// Relayed says that the echo comes from elsewhere, so that some of it may arrive after Enter.
	Relayed bool
}

// Accepted reports whether a line editor that uses bracketed paste has finished with the line.
func Accepted(output []byte) bool { return bytes.Contains(output, []byte(pasteOff)) }

// SkipEcho returns the output without what the terminal or the line editor has drawn for Enter.
func (e Entry) SkipEcho(output []byte, size Size) []byte {
	drawing, rest, accepted := bytes.Cut(output, []byte(pasteOff))
	if e.PasteMode && accepted {
		if endsInLineEnd(drawing, size) {
			return rest
		}
		// zsh and fish end the line after they have turned the mode off.
		return Entry{}.SkipEcho(rest, size)
	}
	firstLine, rest, _ := bytes.Cut(output, []byte("\n"))
	moved, afterMove := lastMove(firstLine[:min(len(firstLine), promptBytes)])
	if e.startsOutput(moved, Text(firstLine[afterMove:], size)) {
		return output[afterMove:]
	}
	text := strings.TrimSpace(Text(firstLine, size))
	isLateEcho := e.Relayed && strings.HasSuffix(strings.TrimSpace(e.Line), text)
	if e.Echoed || isLateEcho || text == "" {
		return rest
	}
	return output
}

// startsOutput reports whether a text that follows Enter and a movement, with no line feed between, is output. irb
// leaves its line without a line feed, and fzf erases its controls before it prints the choice. A line editor that
// goes up draws its prompt again.
func (e Entry) startsOutput(moved Movement, text string) bool {
	hasErasedControls := moved.Down < 0 && moved.ErasedBelow && !strings.HasPrefix(text, e.Prompt)
	return text != "" && (moved.Down > 0 || hasErasedControls)
}

func endsInLineEnd(output []byte, size Size) bool {
	last := bytes.LastIndexByte(output, '\n')
	return last >= 0 && Text(output[last+1:], size) == ""
}

// lineEndSign matches what zsh and fish print before a prompt, in case the output had no line end: a styled sign,
// spaces up to the margin, and a carriage return. If the output had a line end, the prompt is drawn over them.
var lineEndSign = regexp.MustCompile(`(?:\x1b\[[0-9;]*m)+[%#⏎¶~](?:\x1b\[[0-9;]*m|\x1b\(B)+ {8,}\r(?:[⏎¶~]? \r)`)

// promptBytes is more than any prompt has, and bounds the search for its start.
const promptBytes = 16 << 10

// CutLineEndSign returns the output before the lineEndSign of zsh or fish, if a prompt of theirs follows it.
func CutLineEndSign(output []byte) (before []byte, found bool) {
	offset := max(0, len(output)-promptBytes)
	signs := lineEndSign.FindAllIndex(output[offset:], -1)
	if signs == nil {
		return output, false
	}
	last := signs[len(signs)-1]
	if Accepted(output[offset+last[1]:]) {
		return output, false
	}
	return output[:offset+last[0]], true
}

// CutPrompt returns the output before a prompt without marks, if the line editor shows where that prompt starts.
func CutPrompt(output []byte, size Size) (before []byte, found bool) {
	if before, found := CutLineEndSign(output); found {
		return before, true
	}
	offset := max(0, len(output)-promptBytes)
	end := output[offset:]
	start := bytes.LastIndex(end, []byte(pasteOn))
	if start < 0 || Accepted(end[start:]) || Text(end[start:], size) == "" {
		return output, false
	}
	return output[:offset+start], true
}

// TrimPrompt removes a prompt of which only the last line is known from the end of a text. If the prompt has
// changed, the whole last line goes.
func TrimPrompt(text, prompt string) string {
	// A terminal does not keep the spaces at the end of a row.
	before, ok := strings.CutSuffix(strings.TrimRight(text, " "), strings.TrimRight(prompt, " "))
	if ok {
		return before
	}
	return text[:strings.LastIndexByte(text, '\n')+1]
}

// CutOutPrompt removes the last copy of a prompt from a text in which late output may follow it.
func CutOutPrompt(text, prompt string) string {
	index := strings.LastIndex(text, prompt)
	if index < 0 {
		return TrimPrompt(text, prompt)
	}
	return text[:index] + text[index+len(prompt):]
}

// WithoutLineEndSigns returns the output without the signs that zsh and fish print before a prompt.
func WithoutLineEndSigns(output []byte) []byte { return lineEndSign.ReplaceAll(output, nil) }

// LastLines returns a text without its final line ends, cut to MaxLines, and whether it was cut.
func LastLines(text string) (kept string, truncated bool) {
	text = strings.TrimRight(text, "\n")
	for range strings.Count(text, "\n") + 1 - MaxLines {
		_, text, _ = strings.Cut(text, "\n")
		truncated = true
	}
	return text, truncated
}
