// Package transcript turns the bytes that a terminal got after Enter into the text that a command wrote. It finds
// where the line editor's drawing ends and the next prompt begins, and applies the control characters in between.
package transcript

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/parser"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// MaxLines bounds the output that one command returns.
const MaxLines = 100_000

// Size is that of the terminal that the output was meant for.
type Size struct{ Cols, Rows int }

// Text returns what output says. Styles are dropped, a line that was drawn over has its last content, and what was
// on the alternate screen is left out. Tabs and trailing spaces stay, unless the output moves between rows.
func Text(output []byte, size Size) string {
	var lines lineWriter
	new(parser.Parser).Parse(output, &lines)
	if lines.needsEmulator {
		return emulate(output, size)
	}
	lines.flushLine()
	return lines.text.String()
}

// emulate is for output that only a whole terminal can make sense of, such as several progress bars.
func emulate(output []byte, size Size) string {
	// The output began below the command, and may go up there. Python 3.13.0 goes up and down before each prompt.
	rowsAbove := min(MovementOf(output).Above, size.Rows-1)
	frame := draw(append(bytes.Repeat([]byte("\n"), rowsAbove), output...), size)
	text := textFrom(frame, -len(frame.History))
	for range rowsAbove {
		text = strings.TrimPrefix(text, "\n")
	}
	return text
}

// draw returns the main screen after the output, with its history.
func draw(output []byte, size Size) *screen.Frame {
	terminal := xterm.New(term.Options{
		Cols:       size.Cols,
		Rows:       size.Rows,
		Scrollback: MaxLines + 1,
		Theme:      screen.Themes["dark"],
	})
	terminal.Write(output)
	terminal.Write([]byte("\x1b[?1047l")) // This leaves the alternate screen, and does not move the cursor.
	terminal.EndSyncUpdate()
	frame := terminal.Frame()
	frame.History = terminal.History(MaxLines + 1)
	return frame
}

func textFrom(frame *screen.Frame, row int) string {
	return strings.TrimRight(frame.Between(screen.Position{Row: row}, screen.Position{Row: len(frame.Rows)}), "\n")
}

// lineWriter is a terminal with one row of any length, which it adds to the text at each line feed.
type lineWriter struct {
	text strings.Builder
	line []rune
	// col counts characters, not cells. That is the same for the progress bars that draw over a line.
	col int
	// drawnOver says that the line's trailing spaces may only have been written to erase something.
	drawnOver bool
	alternate bool
	// needsEmulator says that the output has done what one row cannot show, such as moving between rows.
	needsEmulator bool
	// hasSkippedText says that something was printed on the alternate screen.
	hasSkippedText bool
}

func (w *lineWriter) Print(text []byte) {
	if w.alternate {
		w.hasSkippedText = true
		return
	}
	for _, char := range string(text) {
		w.put(char)
	}
}

func (w *lineWriter) put(char rune) {
	for len(w.line) < w.col {
		w.line = append(w.line, ' ')
	}
	if w.col < len(w.line) {
		w.line[w.col] = char
		w.drawnOver = true
	} else {
		w.line = append(w.line, char)
	}
	w.col++
}

func (w *lineWriter) flushLine() {
	line := string(w.line)
	if w.drawnOver {
		line = strings.TrimRight(line, " ")
	}
	w.text.WriteString(line)
	w.line = w.line[:0]
	w.col = 0
	w.drawnOver = false
}

func (w *lineWriter) Execute(control byte) {
	if w.alternate {
		return
	}
	switch control {
	case '\n':
		w.flushLine()
		w.text.WriteByte('\n')
	case '\r':
		w.col = 0
	case '\b':
		w.col = max(0, w.col-1)
	case '\t':
		w.put('\t')
	}
}

func (w *lineWriter) CSI(sequence *parser.Sequence) {
	if sequence.Prefix == '?' {
		w.setMode(sequence)
		return
	}
	if w.alternate || sequence.Prefix != 0 || sequence.Intermediate != 0 {
		return
	}
	switch sequence.Final {
	case 'C': // CUF
		w.col = min(w.col+sequence.Count(0), max(len(w.line), term.MaxSize))
	case 'D': // CUB
		w.col = max(0, w.col-sequence.Count(0))
	case 'G': // CHA
		w.col = min(sequence.Count(0), term.MaxSize) - 1
	case 'K': // EL
		w.erase(sequence.Param(0))
	case 'J': // ED. Nothing is below the line, so only erasing above it matters.
		w.erase(0)
		if sequence.Param(0) != 0 {
			w.needsEmulator = true
		}
	case 'A', 'B', 'E', 'F', 'H', 'L', 'M', 'P', 'X', '@', 'b', 'd', 'f', 'u':
		w.needsEmulator = true // These go to another row, or insert, delete or repeat text.
	}
}

var alternateScreenModes = []int{47, 1047, 1049}

func (w *lineWriter) setMode(sequence *parser.Sequence) {
	isSetOrReset := sequence.Final == 'h' || sequence.Final == 'l'
	for index := range sequence.Len() {
		if isSetOrReset && slices.Contains(alternateScreenModes, sequence.Param(index)) {
			w.alternate = sequence.Final == 'h'
		}
	}
}

// erase does what EL does with its parameter: to the end, from the start, or all.
func (w *lineWriter) erase(part int) {
	const toEnd, fromStart = 0, 1
	switch part {
	case toEnd:
		w.line = w.line[:min(w.col, len(w.line))]
	case fromStart:
		for col := range min(w.col+1, len(w.line)) {
			w.line[col] = ' '
		}
		w.drawnOver = true
	default:
		w.line = w.line[:0]
	}
}

// ESC notes RI, DECRC and RIS, and the line-drawing character set, which only a whole terminal translates.
func (w *lineWriter) ESC(intermediate, final byte) {
	movesCursor := intermediate == 0 && strings.IndexByte("M8c", final) >= 0
	drawsLines := intermediate == '(' && final == '0'
	if !w.alternate && (movesCursor || drawsLines) {
		w.needsEmulator = true
	}
}

func (*lineWriter) OSC([]byte, string)           {}
func (*lineWriter) DCS(*parser.Sequence, []byte) {}
