package shell

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// A multiplexer such as tmux hides the programs in it from the system, and redraws their output in its own way. So
// only the screen can tell what a command in it does.

var shellPrompt = regexp.MustCompile(`[$#%❯] $`)

// isMultiplexed reports whether a relay holds the alternate screen and shows a shell's prompt, or has shown one.
func (s *Shell) isMultiplexed(now prompt) bool {
	if !now.View.Alternate || now.Mode.LineMode || !now.isRelayed() || now.isGuessedShell() {
		return false
	}
	known, _ := s.levelOfProgram(now)
	return known.multiplexed || shellPrompt.MatchString(now.text)
}

// isFullScreenInMultiplexer reports whether the program in a multiplexer may take a line as keys. A colon alone is
// a pager's prompt.
func (p prompt) isFullScreenInMultiplexer() bool {
	asksForLine := p.looksLikeQuestion() || continuation.MatchString(p.text)
	return p.multiplexed && (!asksForLine || p.text == ":")
}

// textBelow returns the text from the line after the last one that reads as typed up to the cursor. If no line
// does, the output has scrolled it away, and the text starts at the top of the screen.
func textBelow(typed string, frame *screen.Frame) (text string, truncated bool) {
	lines := strings.Split(frame.Between(screen.Position{}, frame.Cursor.Position), "\n")
	for index := range slices.Backward(lines[:len(lines)-1]) {
		if endsInTyped(lines[:index+1], typed, frame.Cols) {
			return strings.Join(lines[index+1:], "\n"), false
		}
	}
	return strings.Join(lines, "\n"), true
}

// endsInTyped joins full rows to the next one, since a multiplexer may draw a wrapped line as several.
func endsInTyped(lines []string, typed string, cols int) bool {
	start := len(lines) - 1
	for start > 0 && len(lines[start-1]) >= cols-1 {
		start--
	}
	joined := strings.Join(lines[start:], "")
	return lines[len(lines)-1] != "" && strings.HasSuffix(withoutSpaces(joined), withoutSpaces(typed))
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }
