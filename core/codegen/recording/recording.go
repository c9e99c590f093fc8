// Package recording notes what a person does to a program, with the screens that they see. It does so while the
// program runs, or from an asciicast file.
package recording

import (
	"time"

	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Recording is one use of a program.
type Recording struct {
	Cols, Rows int
	// Events starts with one that has no input, for the program's start.
	Events []Event
	// Exit is nil if the program has not ended, or if that is not known.
	Exit *screen.Exit
	// ExitTook is the time from the last event to the exit.
	ExitTook time.Duration
	// IsRunning says that the program is known to have been running at the end.
	IsRunning bool
}

// Event is one input, a resize or a request for a snapshot, with its outcome.
type Event struct {
	input.Event
	Resize   *Size
	Snapshot bool
	// At is the time since the start.
	At time.Duration
	// Unechoed says that the system was reading a line without showing it, as it does for a password.
	Unechoed bool
	// Echoed says that the output in an asciicast file has repeated the text. The file may have no screen between a
	// text and its Enter, and by the next screen the text may have scrolled away.
	Echoed bool
	// After is the screen just before the next event, and Took is the time from this event to the last output by then.
	After *screen.Frame
	Took  time.Duration
}

// Size is that of a terminal.
type Size struct{ Cols, Rows int }

func start(cols, rows int) *Recording { return &Recording{Cols: cols, Rows: rows, Events: []Event{{}}} }

func (r *Recording) latest() *Event { return &r.Events[len(r.Events)-1] }

// closeEvent notes the outcome of the latest event.
func (r *Recording) closeEvent(frame *screen.Frame, lastOutput time.Duration) {
	latest := r.latest()
	latest.After = frame
	latest.Took = max(0, lastOutput-latest.At)
}
