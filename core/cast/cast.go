// Package cast writes recordings as asciicast v2, and reads and replays v2 and v3
// (docs.asciinema.org/manual/asciicast).
//
// A recording is lines of JSON: an object that is the header, and then a list [time, code, data] for each event.
package cast

import "time"

// The event codes.
const (
	Output = "o"
	Input  = "i"
	Marker = "m"
	Resize = "r"
)

// Header describes the terminal that a recording was made on.
type Header struct {
	Cols, Rows int
	// Term is the value of TERM. A Reader leaves it empty.
	Term string
	// Graphemes is the terminal's option of that name. It is our own addition to the format.
	Graphemes bool
}

// Event is one event of a recording.
type Event struct {
	// At is the time since the start.
	At time.Duration
	// Code is one of the event codes, or another that a different recorder has written.
	Code string
	// Data is the output, the input, a marker's label, or a size such as "80x24".
	Data string
}
