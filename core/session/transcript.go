package session

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

const (
	// maxTranscriptRows bounds the output that one command returns.
	maxTranscriptRows = 100_000
	// sentinel stands above the command's line. If it has gone, the command cleared the screen.
	sentinel = "\ufdd0"
	// pasteOff is what a line editor prints when it has done with a command.
	pasteOff = "\x1b[?2004l"
)

// transcript replays a command's output on a terminal of its own, so that the result does not
// depend on the session's emulator or on how much history that keeps.
type transcript struct {
	terminal *xterm.Terminal
	// entered is the cursor when Enter was sent, with the sentinel in row 0.
	entered screen.Position
	// prompt is the last line of the prompt before the command.
	prompt string
	// midRow says that entered is where the cursor was, so that the echo of Enter is still to come.
	midRow, hasOutput bool
	// overflows says that the command may be taller than the screen, and may still be drawn again from its
	// first row. recent is the end of the output until then.
	overflows bool
	recent    []byte
}

func newTranscript(typed *screen.Frame, lineBreaks int, prompt string) *transcript {
	// A shell may move up to draw the whole command line again.
	above := min(typed.Cursor.Row, typed.Cursor.Row-typed.LineStart(typed.Cursor.Row).Row+lineBreaks*2+1)
	t := &transcript{entered: screen.Position{Row: above + 1, Col: typed.Cursor.Col}, prompt: prompt}
	t.overflows = typed.Cursor.Row == len(typed.Rows)-1 && above == typed.Cursor.Row
	t.terminal = xterm.New(term.Options{
		Cols: typed.Cols, Rows: max(len(typed.Rows), above+2), Scrollback: maxTranscriptRows, Theme: screen.Themes["dark"],
	})
	t.terminal.Write(fmt.Appendf(nil, "%s\x1b[%d;%dH", sentinel, t.entered.Row+1, t.entered.Col+1))
	echoed := strings.TrimSpace(typed.Between(typed.LineStart(typed.Cursor.Row), typed.Cursor.Position)) != strings.TrimSpace(prompt)
	if t.midRow = !echoed || typed.Cursor.Col == 0; !t.midRow {
		t.entered = screen.Position{Row: t.entered.Row + 1} // the rest of the echo's row is not output
	}
	return t
}

func (t *transcript) output(data []byte) {
	t.hasOutput = true
	if t.overflows {
		seen := slices.Concat(t.recent, data)
		if _, after, found := bytes.Cut(seen, []byte(pasteOff)); found {
			t.terminal.Write([]byte("\x1bc\x1b[3J" + sentinel + "\r\n"))
			t.overflows, t.entered, t.midRow, data = false, screen.Position{Row: 1}, true, after
		}
		t.recent = bytes.Clone(seen[max(0, len(seen)-len(pasteOff)):])
	}
	t.terminal.Write(data)
}

func (t *transcript) resize(cols, rows int) { t.terminal.Resize(cols, rows) }

// mayEndInPrompt is false while the shell's last mark is the command's start and, for a shell that
// has a prompt, while nothing stands before the cursor.
func (t *transcript) mayEndInPrompt() bool {
	if marks := t.terminal.Marks(); len(marks) > 0 {
		return marks[len(marks)-1].Kind != screen.MarkOutput
	}
	return t.prompt == "" || t.hasOutput && t.terminal.TextEnd().Col > 0
}

// read returns the output so far and, if the shell is back at its prompt, that prompt's last line.
func (t *transcript) read(atPrompt bool) (result Executed, prompt string) {
	t.terminal.Release()
	frame := t.terminal.Frame()
	from, to := screen.Position{}, screen.Position{Row: len(frame.Rows)}
	if frame.Alternate {
		return Executed{Output: strings.Trim(frame.Between(from, to), "\n")}, t.prompt
	}
	frame.History = t.terminal.History(maxTranscriptRows)
	if from.Row = -len(frame.History); frame.Row(from.Row).Text() == sentinel {
		from = screen.Position{Row: from.Row + t.entered.Row, Col: t.entered.Col}
	} else {
		result.Truncated = len(frame.History) == maxTranscriptRows
	}
	if atPrompt {
		to = t.promptStart(frame)
		prompt = frame.Between(later(to, frame.LineStart(frame.Cursor.Row)), t.terminal.TextEnd())
	}
	started, marked := false, false
	for _, mark := range t.terminal.Marks() {
		switch {
		case mark.Kind == screen.MarkOutput && !started:
			from, started = later(from, mark.Position), true
		case mark.Kind == screen.MarkFinished && !marked:
			to, result.ExitCode, marked = mark.Position, mark.ExitCode, true
		case mark.Kind == screen.MarkPrompt && !marked && !mark.Before(from):
			to, marked = mark.Position, true
		}
	}
	if result.Output = outputBetween(frame, from, to); t.midRow && !started {
		result.Output = strings.TrimPrefix(result.Output, "\n")
	}
	return result, prompt
}

func later(a, b screen.Position) screen.Position {
	if a.Before(b) {
		return b
	}
	return a
}

// promptStart finds a prompt that the shell has not marked.
func (t *transcript) promptStart(frame *screen.Frame) screen.Position {
	cursor := t.terminal.TextEnd()
	if at, ok := t.terminal.PasteEnabledAt(); ok && at.Before(cursor) {
		return at
	}
	// Output without a line end is followed by the prompt, which has probably not changed.
	start := frame.LineStart(cursor.Row)
	for at := cursor; !at.Before(start); {
		if text := frame.Between(at, cursor); text == t.prompt {
			return at
		} else if len(text) > len(t.prompt) {
			break
		}
		if at.Col--; at.Col < 0 {
			at = screen.Position{Row: at.Row - 1, Col: frame.Cols - 1}
		}
	}
	return start
}

// missingLineEnd is what zsh and fish print, in a style, after output without a line end, to reach the next row.
var missingLineEnd = regexp.MustCompile(`[%#⏎¶] *$`)

func outputBetween(frame *screen.Frame, from, to screen.Position) string {
	if !from.Before(to) {
		return ""
	}
	text := frame.Between(from, to)
	if to.Col == 0 && to.Row < len(frame.Rows) {
		above := frame.Row(to.Row - 1)
		if spans := above.Spans; above.Wrapped && len(spans) > 0 && missingLineEnd.MatchString(above.Slice(spans[len(spans)-1].Col, frame.Cols)) {
			text = missingLineEnd.ReplaceAllString(text, "")
		}
	}
	return strings.TrimRight(text, "\n")
}
