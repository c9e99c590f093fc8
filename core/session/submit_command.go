package session

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// This file tells a command, which must be typed, from a prompt, which is safer to paste: Codex takes a typed "?" as
// a call for help, and a shell takes a typed tab as completion.

// maxCommandBytes is the longest line that is taken for a command without starting like one.
const maxCommandBytes = 512

var (
	lineEnd = regexp.MustCompile(`\r\n?|\n`)
	// promptEnd matches a mark such as "$ ", "> " or "Name: ".
	promptEnd = regexp.MustCompile(`[\pP\pS]\pZ$`)
	// emptyField matches blanks and the border of a box.
	emptyField = regexp.MustCompile(`^[\pZ\x{2500}-\x{259f}]*$`)
)

// isYesOrNo finds the answers that even a line editor may take as keys. prompt_toolkit's confirm ignores a pasted one.
func isYesOrNo(text string) bool { return strings.EqualFold(text, "y") || strings.EqualFold(text, "n") }

// mayBeCommand reports whether a program might take the keys of a text as a command.
func mayBeCommand(text string, frame *screen.Frame, modes screen.Modes) bool {
	if !isFullScreen(frame, modes) {
		return false
	}
	line := strings.TrimRight(text, "\r\n")
	isShortLine := len(line) <= maxCommandBytes && !strings.ContainsAny(line, "\t\r\n")
	isExCommand := strings.HasPrefix(text, ":")
	isSearch := strings.HasPrefix(text, "/")
	if isAtEmptyPrompt(frame) {
		// A line of an editor's buffer can look like a prompt, so the usual commands are typed even here.
		return isShortLine && (isExCommand || isSearch)
	}
	return isShortLine || isExCommand
}

// isFullScreen tells a program whose keys may be commands from a line editor, where pasting and typing mean the same.
// One that does without the alternate screen still turns the keypad on, and is a pager or draws below its cursor.
func isFullScreen(frame *screen.Frame, modes screen.Modes) bool {
	if frame.Alternate {
		return true
	}
	if !modes.ApplicationKeypad {
		return false
	}
	if isAtPagerPrompt(frame) {
		return true
	}
	below := frame.Rows[frame.Cursor.Row+1:]
	return slices.ContainsFunc(below, func(row *screen.Row) bool { return row.Text() != "" })
}

// isAtPagerPrompt reports whether the cursor follows a prompt of less: a colon, or a text in reverse video.
func isAtPagerPrompt(frame *screen.Frame) bool {
	prompt := frame.BeforeCursor()
	if prompt == "" || strings.HasSuffix(prompt, " ") {
		return false
	}
	return prompt == ":" || frame.Rows[frame.Cursor.Row].StyleAt(frame.Cursor.Col-1).Has(screen.Reverse)
}

// isAtEmptyPrompt reports whether the cursor follows a prompt's mark, with at most a dim placeholder after it. That
// is so in a chat's input box and in a shell under tmux, while the cursor of vi's command mode is on a character.
func isAtEmptyPrompt(frame *screen.Frame) bool {
	if !promptEnd.MatchString(frame.BeforeCursor()) {
		return false
	}
	for col, cell := range frame.Rows[frame.Cursor.Row].Cells() {
		isEmpty := cell.Style.Has(screen.Dim) || emptyField.MatchString(cell.Text)
		if col >= frame.Cursor.Col && !isEmpty {
			return false
		}
	}
	return true
}
