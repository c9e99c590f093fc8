package proc

import (
	"runtime"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// UsesConsoles is true on Windows, where each terminal is a console and programs need no keeper.
const UsesConsoles = runtime.GOOS == "windows"

// Mode is how a terminal is set up at one moment. Two modes can be compared with ==.
type Mode struct {
	// Console says that the terminal is a Windows console. It does not show LineMode and Echo, which stay false, and
	// its output is its own drawing of the screen rather than what the program has written.
	Console bool
	// LineMode says that the system collects whole lines before the program can read them. Otherwise the terminal
	// is in raw mode, where the program gets each key.
	LineMode bool
	// Echo says that the system shows the input, so that the program need not.
	Echo bool
	// RawOutput says that the system passes output on as it is, without a carriage return before each line feed.
	RawOutput bool
	// MaxLineBytes is the longest line that the system keeps in line mode. It silently drops the rest.
	MaxLineBytes int
	// Foreground is the job that owns the terminal.
	Foreground Job
}

// The keys that the system's line editor acts on, as it is set up by default.
const (
	keyInterrupt = '\x03' // Ctrl+C
	keyEndOfFile = '\x04' // Ctrl+D
	keyEraseLine = '\x15' // Ctrl+U
	keySuspend   = '\x1a' // Ctrl+Z
	keyQuit      = '\x1c' // Ctrl+\
	keyErase     = '\x7f' // Backspace
)

// HasSignalKey reports whether input has a key that a terminal in line mode turns into a signal.
func HasSignalKey(input string) bool {
	const signalKeys = string(keyInterrupt) + string(keySuspend) + string(keyQuit)
	return strings.ContainsAny(input, signalKeys)
}

// AdmitInput refuses input that the system's line editor would silently cut. It keeps track of the line that is
// being typed, so call it once before each Write of a user's input. Calls must not overlap.
func (p *Process) AdmitInput(input string) error {
	mode := p.Mode()
	if !mode.LineMode {
		p.lineBytes = 0
		return nil
	}
	length := p.lineBytes
	for index := range len(input) {
		length = lineLengthAfter(length, input[index])
		if length > mode.MaxLineBytes {
			return lineTooLong(mode.MaxLineBytes)
		}
	}
	p.lineBytes = length
	return nil
}

// HasPartialLine reports whether a line has been begun in the system's line editor. It must not overlap AdmitInput.
func (p *Process) HasPartialLine() bool { return p.lineBytes > 0 }

func lineLengthAfter(length int, key byte) int {
	switch key {
	case '\r', '\n', keyEndOfFile: // These hand the line to the program.
		return 0
	case keyEraseLine, keyInterrupt, keySuspend, keyQuit: // These discard it.
		return 0
	case keyErase:
		return max(0, length-1)
	default:
		return length + 1
	}
}

func lineTooLong(limit int) error {
	const message = "the terminal is in line mode, where a line cannot be longer than %d bytes; nothing was sent"
	return fault.New(fault.InvalidInput, message, limit).
		Suggest("Wait for raw mode if the program is still starting, or send shorter lines.").
		With("limit", limit)
}
