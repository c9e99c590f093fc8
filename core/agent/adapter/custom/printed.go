package custom

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// maxReplyRows is how much of the scrollback is searched for a reply's start.
	maxReplyRows = 2000
	// footerRows is how far above the bottom the input box may be.
	footerRows = 12
	cutMark    = "[the start is off the screen]"
)

var (
	// echoMarker is what programs put before a prompt that they repeat.
	echoMarker = regexp.MustCompile(`^[\s│┃]*(\w*>+|[❯›$]|(?i:you|user):) `)
	scrollBar  = regexp.MustCompile(`(^|\s+)[█┃]$`)
)

// printedReply finds a turn's reply on the screen. It is what stands between the repeated prompt and the input box.
type printedReply struct {
	profile        *profile.Profile
	prompt         string
	promptReported bool
	// before has the lines from before the prompt was submitted.
	before []string
	// inputMarker is what stood left of the cursor then.
	inputMarker string
	// text is the reply as it was last reported.
	text string
}

func newPrintedReply(p *profile.Profile, prompt string, before *screen.Frame) *printedReply {
	marker := strings.TrimRight(before.BeforeCursor(), " ")
	return &printedReply{profile: p, prompt: prompt, before: linesOf(before), inputMarker: marker}
}

// linesOf returns the scrollback and the screen, with wrapped rows joined and without the blank rows at the end.
func linesOf(frame *screen.Frame) []string {
	text := frame.Between(screen.Position{Row: -len(frame.History)}, screen.Position{Row: len(frame.Rows)})
	lines := strings.Split(strings.TrimRight(text, " \n"), "\n")
	for index, line := range lines {
		lines[index] = scrollBar.ReplaceAllString(strings.TrimRight(line, " "), "")
	}
	return lines
}

func (r *printedReply) read(frame *screen.Frame) string {
	lines := linesOf(frame)
	start, hasEcho := r.afterEcho(lines)
	if !hasEcho {
		start = r.afterUnchanged(lines)
	}
	reply := r.withoutFooter(lines[start:], frame.BeforeCursor())
	reply = slices.DeleteFunc(reply, r.profile.Busy.Matches)
	text := strings.Trim(strings.Join(withoutIndent(reply), "\n"), "\n")

	hasLostRows := frame.Alternate || frame.HistoryTruncated
	if !hasEcho && hasLostRows && len(reply) > len(frame.Rows)/2 {
		return cutMark + "\n" + text
	}
	return text
}

// afterEcho returns the index of the line after the last repetition of the prompt.
func (r *printedReply) afterEcho(lines []string) (index int, found bool) {
	prompt := turn.WithoutLayout(r.prompt)
	for row, line := range slices.Backward(lines) {
		marker := r.markerOf(line)
		echo := turn.WithoutLayout(strings.TrimPrefix(line, marker))
		if marker == "" || echo == "" {
			continue
		}
		end := row + 1
		for end < len(lines) && len(echo) < len(prompt) && strings.HasPrefix(prompt, echo) {
			echo += turn.WithoutLayout(strings.TrimPrefix(lines[end], marker))
			end++
		}
		if echo == prompt {
			return end, true
		}
	}
	return 0, false
}

// markerOf returns the start of a line, if it is what a repeated prompt would follow.
func (r *printedReply) markerOf(line string) string {
	if r.inputMarker != "" && strings.HasPrefix(line, r.inputMarker) {
		return r.inputMarker
	}
	return echoMarker.FindString(line)
}

// afterUnchanged returns the index of the first line that differs from those before the prompt.
func (r *printedReply) afterUnchanged(lines []string) int {
	same := 0
	for same < len(lines) && same < len(r.before) && lines[same] == r.before[same] {
		same++
	}
	return same
}

// withoutFooter cuts off the input box, what is below it, and the rules above it.
func (r *printedReply) withoutFooter(lines []string, beforeCursor string) []string {
	end := len(lines)
	cursorLine := strings.TrimRight(beforeCursor, " ")
	for row := len(lines) - 1; row >= max(0, len(lines)-footerRows); row-- {
		hasCursor := r.profile.Prompt.Matches(beforeCursor) && strings.HasPrefix(lines[row], cursorLine)
		if hasCursor || r.profile.Prompt.Matches(lines[row]) {
			end = row
			break
		}
	}
	for end > 0 && r.isDecoration(lines[end-1], end == len(lines)) {
		end--
	}
	return slices.Clone(lines[:end])
}

// isDecoration reports whether a line is blank or a rule, or is the last line and was that before too.
func (r *printedReply) isDecoration(line string, isLast bool) bool {
	isFooter := isLast && line == r.before[len(r.before)-1]
	return isFooter || turn.WithoutLayout(line) == ""
}

// withoutIndent removes the spaces that all filled lines start with.
func withoutIndent(lines []string) []string {
	var indents []int
	for _, line := range lines {
		if line != "" {
			indents = append(indents, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	if len(indents) == 0 {
		return nil
	}
	indent := strings.Repeat(" ", slices.Min(indents))
	for index, line := range lines {
		lines[index] = strings.TrimPrefix(line, indent)
	}
	return lines
}
