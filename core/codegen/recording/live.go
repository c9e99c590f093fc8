package recording

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

const (
	// reactionLimit is how long an input is held back while the program still reacts to the one before. Without that,
	// quick typing would leave some screens unseen.
	reactionLimit = 250 * time.Millisecond
	// writeLimit is how long a program may leave its input queue full.
	writeLimit = 2 * time.Second
)

// Live records a program while a person uses it.
//
// The program runs behind the same headless terminal as in a test, which also answers its queries, and the person's
// terminal only shows that one's screen. Input is encoded anew, so that the program gets the bytes that a test sends.
// Only View and Modes may be called while another method runs.
type Live struct {
	*trial.Run
	recording *Recording
	clock     *outputClock
	// isRestless says that the program has not settled after the latest input for which it was given the time.
	isRestless bool
}

// outputClock notes when a program last wrote.
type outputClock struct {
	started time.Time
	latest  atomic.Int64
}

func (c *outputClock) Feed([]byte)     { c.latest.Store(int64(time.Since(c.started))) }
func (c *outputClock) Resize(int, int) {}

// Start runs the program, and does not wait for it to draw. The caller must call Finish.
func Start(program trial.Program) (*Live, error) {
	clock := &outputClock{started: time.Now()}
	run, err := program.Launch(clock)
	if err != nil {
		return nil, err
	}
	return &Live{Run: run, recording: start(program.Cols, program.Rows), clock: clock}, nil
}

// Input passes an event on to the program. One that the program cannot take is not recorded.
func (l *Live) Input(ctx context.Context, event input.Event) error {
	if err := l.awaitReaction(ctx); err != nil {
		return err
	}
	view, modes, err := l.BeginInput(ctx)
	if err != nil {
		return err
	}
	data, err := encode(event, view.Frame, modes)
	if err != nil {
		return err
	}
	mode := l.Mode()
	l.closeEvent(view.Frame)
	next := Event{Event: event, At: time.Since(l.clock.started), Unechoed: mode.LineMode && !mode.Echo}
	if err := l.Write(ctx, data, writeLimit); err != nil {
		return err
	}
	l.recording.Events = append(l.recording.Events, next)
	return nil
}

func encode(event input.Event, frame *screen.Frame, modes screen.Modes) (string, error) {
	switch {
	case event.Key != "":
		key, err := input.ParseKey(event.Key)
		return key.Encode(modes), err
	case event.Paste != "":
		return input.Paste(event.Paste, modes), nil
	case event.Mouse != nil:
		return event.Mouse.Encode(modes, frame.Cols, len(frame.Rows))
	default:
		return event.Text + event.Unknown, nil
	}
}

// awaitReaction gives the program time to react to the latest event, counted from that event. A program that never
// rests would make each key of a quick typist wait, so it gets little.
func (l *Live) awaitReaction(ctx context.Context) error {
	const least = 10 * time.Millisecond
	latest := l.recording.latest()
	limit := max(least, reactionLimit-time.Since(l.clock.started)+latest.At)
	if l.isRestless {
		limit = least
	}
	settled, err := l.AwaitReaction(ctx, session.Settle{Limit: limit})
	l.isRestless = !settled.Settled
	return err
}

// SetSize resizes the terminal.
func (l *Live) SetSize(ctx context.Context, size Size) error {
	view, err := l.View(0)
	if err != nil || size == (Size{view.Cols, len(view.Rows)}) {
		return err
	}
	if _, err := l.Resize(ctx, size.Cols, size.Rows, session.Settle{Skip: true}); err != nil {
		return err
	}
	l.add(view.Frame, Event{Resize: &size})
	return nil
}

// Snapshot notes that the test is to compare the whole screen at this point.
func (l *Live) Snapshot(ctx context.Context) error {
	if err := l.awaitReaction(ctx); err != nil {
		return err
	}
	view, err := l.View(0)
	if err != nil {
		return err
	}
	l.add(view.Frame, Event{Snapshot: true})
	return nil
}

func (l *Live) add(before *screen.Frame, event Event) {
	l.closeEvent(before)
	event.At = time.Since(l.clock.started)
	l.recording.Events = append(l.recording.Events, event)
}

func (l *Live) closeEvent(frame *screen.Frame) {
	l.recording.closeEvent(frame, time.Duration(l.clock.latest.Load()))
}

// Finish ends the program if it still runs, and returns the recording.
func (l *Live) Finish(ctx context.Context) (*Recording, error) {
	defer l.End()
	_ = l.awaitReaction(ctx) // If that is cancelled, the screen is taken as it is.
	view, err := l.View(0)
	if err != nil {
		return nil, err
	}
	l.closeEvent(view.Frame)
	l.recording.Exit = view.Exit
	l.recording.ExitTook = time.Since(l.clock.started) - l.recording.latest().At
	l.recording.IsRunning = view.Exit == nil && !view.Stopped
	return l.recording, nil
}
