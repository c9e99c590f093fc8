// Package transcript finds a command's output in what a shell prints between two prompts.
package transcript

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
	// maxRows bounds the output that one command returns.
	maxRows = 100_000
	// sentinel is a noncharacter that fills the transcript's first row. If it has gone, the command has cleared the
	// screen or has printed more than the transcript keeps.
	sentinel = "\ufdd0"
	// pasteOff is what a line editor prints when it has finished with a command line.
	pasteOff = "\x1b[?2004l"
	// resetAndClear resets a terminal and drops its history.
	resetAndClear = "\x1bc\x1b[3J"
)

// Transcript replays a command's output on a terminal of its own, so that the result does not depend on the session's
// emulator or on how much history that keeps.
type Transcript struct {
	terminal *xterm.Terminal
	// prompt is the last line of the prompt before the command.
	prompt string
	// start is where the command's output begins, counted from the sentinel in row 0.
	start screen.Position
	// startsBeforeEnter says that start is where the cursor was, so that the echo of Enter is still to come.
	startsBeforeEnter bool
	hasOutput         bool
	// mayRedrawTallLine says that the command line may be taller than the screen, and that the line editor may still
	// draw it again from its first row. tail is the end of the output until then.
	mayRedrawTallLine bool
	tail              []byte
}

// New takes the frame that shows the typed command line, and the number of line breaks in that line.
func New(typed *screen.Frame, lineBreaks int, prompt string) *Transcript {
	cursor := typed.Cursor.Position
	// A shell may move up to draw the whole command line again, so there is room for that below the sentinel.
	wrappedRows := cursor.Row - typed.LineStart(cursor.Row).Row
	rowsAbove := min(cursor.Row, wrappedRows+2*lineBreaks+1)
	entered := screen.Position{Row: rowsAbove + 1, Col: cursor.Col}

	terminal := xterm.New(term.Options{
		Cols:       typed.Cols,
		Rows:       max(len(typed.Rows), entered.Row+1),
		Scrollback: maxRows,
		Theme:      screen.Themes["dark"],
	})
	terminal.Write(fmt.Appendf(nil, "%s\x1b[%d;%dH", sentinel, entered.Row+1, entered.Col+1))

	t := &Transcript{
		terminal:          terminal,
		prompt:            prompt,
		mayRedrawTallLine: cursor.Row == len(typed.Rows)-1 && rowsAbove == cursor.Row,
	}
	isEchoed := strings.TrimSpace(LineBeforeCursor(typed)) != strings.TrimSpace(prompt)
	if isEchoed && cursor.Col > 0 {
		t.start = screen.Position{Row: entered.Row + 1} // The rest of the echo's row is not output.
	} else {
		t.start = entered
		t.startsBeforeEnter = true
	}
	return t
}

// Feed takes what the shell has printed since Enter was sent, piece by piece.
func (t *Transcript) Feed(data []byte) {
	t.hasOutput = true
	if t.mayRedrawTallLine {
		data = t.skipRedraw(data)
	}
	t.terminal.Write(data)
}

// skipRedraw starts the transcript afresh once the line editor has finished, and returns what is left of data.
func (t *Transcript) skipRedraw(data []byte) []byte {
	recent := slices.Concat(t.tail, data)
	_, rest, finished := bytes.Cut(recent, []byte(pasteOff))
	if !finished {
		t.tail = bytes.Clone(recent[max(0, len(recent)-len(pasteOff)):])
		return data
	}
	t.terminal.Write([]byte(resetAndClear + sentinel + "\r\n"))
	t.mayRedrawTallLine = false
	t.start = screen.Position{Row: 1}
	t.startsBeforeEnter = true
	return rest
}

// Resize follows a change of the session's size.
func (t *Transcript) Resize(cols, rows int) { t.terminal.Resize(cols, rows) }

// MayEndInPrompt is false while the shell's last mark is the start of the command's output. For a shell that has a
// prompt but no marks, it is false while nothing stands before the cursor.
func (t *Transcript) MayEndInPrompt() bool {
	if marks := t.terminal.Marks(); len(marks) > 0 {
		return marks[len(marks)-1].Kind != screen.MarkOutput
	}
	if t.prompt == "" {
		return true
	}
	return t.hasOutput && t.terminal.TextEnd().Col > 0
}

// Output is what a command has printed.
type Output struct {
	Text string
	// ExitCode is nil unless the shell has marked it.
	ExitCode *int
	// Truncated says that the start of the text is missing.
	Truncated bool
}

// Read returns the output so far and, if the shell is back at its prompt, that prompt's last line.
func (t *Transcript) Read(atPrompt bool) (result Output, prompt string) {
	t.terminal.Release()
	frame := t.terminal.Frame()
	bottom := screen.Position{Row: len(frame.Rows)}
	if frame.Alternate {
		return Output{Text: strings.Trim(frame.Between(screen.Position{}, bottom), "\n")}, t.prompt
	}
	frame.History = t.terminal.History(maxRows)
	topRow := -len(frame.History)

	output := outputRange{from: screen.Position{Row: topRow}, to: bottom}
	if frame.Row(topRow).Text() == sentinel {
		output.from = screen.Position{Row: topRow + t.start.Row, Col: t.start.Col}
	} else {
		result.Truncated = len(frame.History) == maxRows
	}
	if atPrompt {
		output.to = t.promptStart(frame)
		lastLineStart := later(output.to, frame.LineStart(frame.Cursor.Row))
		prompt = frame.Between(lastLineStart, t.terminal.TextEnd())
	}
	for _, mark := range t.terminal.Marks() {
		output.applyMark(mark)
	}

	result.ExitCode = output.exitCode
	result.Text = output.text(frame)
	if t.startsBeforeEnter && !output.startIsMarked {
		result.Text = strings.TrimPrefix(result.Text, "\n")
	}
	return result, prompt
}

// promptStart finds a prompt that the shell has not marked.
func (t *Transcript) promptStart(frame *screen.Frame) screen.Position {
	end := t.terminal.TextEnd()
	// A line editor turns bracketed paste on just before it prompts.
	if at, ok := t.terminal.PasteEnabledAt(); ok && at.Before(end) {
		return at
	}
	// Output without a line end is followed by the prompt, which has probably not changed.
	lineStart := frame.LineStart(end.Row)
	for at := end; !at.Before(lineStart); at = previousCell(at, frame.Cols) {
		text := frame.Between(at, end)
		if text == t.prompt {
			return at
		}
		if len(text) > len(t.prompt) {
			break
		}
	}
	return lineStart
}

func previousCell(at screen.Position, cols int) screen.Position {
	if at.Col == 0 {
		return screen.Position{Row: at.Row - 1, Col: cols - 1}
	}
	return screen.Position{Row: at.Row, Col: at.Col - 1}
}

func later(a, b screen.Position) screen.Position {
	if a.Before(b) {
		return b
	}
	return a
}

// outputRange is where a command's output is in a transcript. It starts as a guess, which the shell's marks correct.
type outputRange struct {
	from screen.Position
	to   screen.Position
	// startIsMarked and endIsMarked say that a mark has set that end, so that later marks leave it alone.
	startIsMarked bool
	endIsMarked   bool
	exitCode      *int
}

func (r *outputRange) applyMark(mark screen.Mark) {
	switch {
	case mark.Kind == screen.MarkOutput && !r.startIsMarked:
		r.from = later(r.from, mark.Position)
		r.startIsMarked = true
	case r.endIsMarked:
	case mark.Kind == screen.MarkFinished:
		r.to = mark.Position
		r.exitCode = mark.ExitCode
		r.endIsMarked = true
	case mark.Kind == screen.MarkPrompt && !mark.Before(r.from):
		r.to = mark.Position
		r.endIsMarked = true
	}
}

func (r *outputRange) text(frame *screen.Frame) string {
	if !r.from.Before(r.to) {
		return ""
	}
	text := frame.Between(r.from, r.to)
	if followsMissingLineEnd(frame, r.to) {
		text = missingLineEnd.ReplaceAllString(text, "")
	}
	return strings.TrimRight(text, "\n")
}

// missingLineEnd is what zsh and fish print after output without a line end: a styled sign, and spaces up to the next
// row.
var missingLineEnd = regexp.MustCompile(`[%#⏎¶] *$`)

// followsMissingLineEnd reports whether a position is the start of a row that such a sign has wrapped into.
func followsMissingLineEnd(frame *screen.Frame, at screen.Position) bool {
	if at.Col != 0 || at.Row >= len(frame.Rows) {
		return false
	}
	above := frame.Row(at.Row - 1)
	if !above.Wrapped || len(above.Spans) == 0 {
		return false
	}
	lastStyled := above.Spans[len(above.Spans)-1]
	return missingLineEnd.MatchString(above.Slice(lastStyled.Col, frame.Cols))
}

// LineBeforeCursor returns the text from the start of the cursor's line, which may have wrapped, up to the cursor.
func LineBeforeCursor(frame *screen.Frame) string {
	return frame.Between(frame.LineStart(frame.Cursor.Row), frame.Cursor.Position)
}
