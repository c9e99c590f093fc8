package console

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
)

// These are the control sequences that are sent to the person's terminal.
const (
	Bell            = "\a"
	clearScreen     = "\x1b[2J"
	clearRow        = "\x1b[2K"
	resetStyle      = "\x1b[0m"
	reverseVideo    = "\x1b[7m"
	showCursor      = "\x1b[?25h"
	hideCursor      = "\x1b[?25l"
	wrapOn          = "\x1b[?7h"
	wrapOff         = "\x1b[?7l"
	alternateScreen = "\x1b[?1049h"
	mainScreen      = "\x1b[?1049l"
	// A terminal shows all that comes between these two at once.
	beginFrame = "\x1b[?2026h"
	endFrame   = "\x1b[?2026l"
)

// KeyBufferBytes is how much of the keyboard's input is read at once.
const KeyBufferBytes = 4096

// IsTerminal reports whether a file is a terminal.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Size returns the size of the terminal on standard output.
func Size() (cols, rows int, err error) { return term.GetSize(int(os.Stdout.Fd())) }

// Display is the person's terminal while it shows a session.
type Display struct {
	original *term.State
	// modes is the sequence with which the input modes were last set.
	modes string
}

// Open puts the terminal into raw mode, on its alternate screen.
func Open() (*Display, error) {
	original, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return nil, fault.File("set up", "the terminal", err)
	}
	// A row that is wider than the person's terminal is cut at its edge, and Draw says so.
	fmt.Print(alternateScreen + wrapOff + clearScreen)
	return &Display{original: original}, nil
}

// Close puts the terminal back as it was.
func (d *Display) Close() {
	fmt.Print(modeSequence(nil) + resetStyle + wrapOn + showCursor + mainScreen)
	_ = term.Restore(int(os.Stdin.Fd()), d.original) // It fails only if the terminal has gone.
}

// Draw shows a screen, with a note in the bottom right corner unless that is "".
func (d *Display) Draw(update sdk.Update, note string) {
	width, height, _ := Size() // Both are 0 if the terminal has gone.
	var frame strings.Builder
	frame.WriteString(beginFrame + hideCursor)
	for row := range height {
		frame.WriteString(moveCursor(row, 0) + clearRow)
		if row < len(update.ANSI) {
			frame.WriteString(update.ANSI[row])
		}
	}
	if screen := update.Screen; screen.Cols > width || screen.Rows > height {
		note = fmt.Sprintf("cut from %dx%d", screen.Cols, screen.Rows)
	}
	if note != "" {
		frame.WriteString(moveCursor(height-1, max(0, width-len(note))) + resetStyle + reverseVideo + note + resetStyle)
	}
	if cursor := update.Screen.Cursor; cursor.Visible {
		frame.WriteString(moveCursor(cursor.Row, cursor.Col) + showCursor)
	}
	frame.WriteString(endFrame)
	fmt.Print(frame.String())
}

// moveCursor counts from 0.
func moveCursor(row, col int) string { return fmt.Sprintf("\x1b[%d;%dH", row+1, col+1) }

// SetModes makes the person's keys and mouse send what the program expects.
func (d *Display) SetModes(modes map[string]any) {
	sequence := modeSequence(modes)
	if sequence != d.modes {
		d.modes = sequence
		fmt.Print(sequence)
	}
}

// mirroredModes has the DEC private modes that the person's terminal takes on, each with the name and the value
// that it has in an update. The extended keyboard protocols are left out, since they would change what Ctrl+] sends.
var mirroredModes = []struct {
	number int
	name   string
	value  any
}{
	{number: 1, name: "application_cursor", value: true},
	{number: 1004, name: "focus", value: true},
	{number: 2004, name: "bracketed_paste", value: true},
	{number: 9, name: "mouse", value: "press"},
	{number: 1000, name: "mouse", value: "click"},
	{number: 1002, name: "mouse", value: "drag"},
	{number: 1003, name: "mouse", value: "any"},
	{number: 1005, name: "mouse_encoding", value: "utf8"},
	{number: 1006, name: "mouse_encoding", value: "sgr"},
	{number: 1015, name: "mouse_encoding", value: "urxvt"},
}

// modeSequence resets modes before it sets any, since resetting any mouse mode turns the mouse off.
func modeSequence(modes map[string]any) string {
	var resets, sets string
	for _, mode := range mirroredModes {
		if modes[mode.name] == mode.value {
			sets += fmt.Sprintf("\x1b[?%dh", mode.number)
		} else {
			resets += fmt.Sprintf("\x1b[?%dl", mode.number)
		}
	}
	return resets + sets
}
