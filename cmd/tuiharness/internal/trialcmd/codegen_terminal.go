package trialcmd

import (
	"cmp"
	"context"
	"fmt"
	"os"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/console"
	"github.com/tuiharness/tuiharness/core/codegen/recording"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/trial"
)

// recorder joins a program that is being recorded to the person's terminal.
type recorder struct {
	live    *recording.Live
	display *console.Display
	// snapshotKey and stopKey are as the person's terminal sends them.
	snapshotKey, stopKey input.Event
	followsSize          bool
	// hint names those keys. It stands below the program, where notice takes its place until the next key.
	hint, notice string
}

// recordInTerminal returns when the program ends, the person stops or ctx ends, with their terminal as it was.
func recordInTerminal(
	ctx context.Context, program trial.Program, options codegenOptions,
) (*recording.Recording, error) {
	if !console.IsTerminal(os.Stdin) || !console.IsTerminal(os.Stdout) {
		return nil, fault.New(fault.Validation, "codegen needs a terminal").
			Suggest("Use --from to take the input from a recording.")
	}
	r := &recorder{followsSize: !options.hasFixedSize}
	r.hint = fmt.Sprintf(" recording: %s adds a snapshot, %s stops ", options.snapshotKey, options.stopKey)
	var err error
	r.snapshotKey, err = eventOfKey(options.snapshotKey)
	if err != nil {
		return nil, err
	}
	r.stopKey, err = eventOfKey(options.stopKey)
	if err != nil {
		return nil, err
	}
	if size, ok := r.wantedSize(); ok {
		program.Cols, program.Rows = size.Cols, size.Rows
	}
	r.live, err = recording.Start(program)
	if err != nil {
		return nil, err
	}
	runErr := r.run(ctx)
	recorded, err := r.live.Finish(ctx)
	if runErr != nil {
		return nil, runErr
	}
	return recorded, err
}

// eventOfKey returns what a plain terminal's bytes for a key are decoded to.
func eventOfKey(name string) (input.Event, error) {
	key, err := input.ParseKey(name)
	if err != nil {
		return input.Event{}, err
	}
	events := new(input.Decoder).Decode(key.Encode(screen.Modes{}))
	if len(events) != 1 || events[0].Key == "" {
		return input.Event{}, fault.New(fault.Validation, "%s cannot be a key of codegen's own", fault.Quote(name)).
			Suggest("Use one such as F12 or Ctrl+G.")
	}
	return events[0], nil
}

// wantedSize returns the size of the person's terminal without the hint's row, and whether the program is to get it.
func (r *recorder) wantedSize() (recording.Size, bool) {
	cols, rows, err := console.Size()
	size := recording.Size{Cols: cols, Rows: rows - 1}
	isValid := err == nil && term.CheckSize(size.Cols, size.Rows) == nil
	return size, r.followsSize && isValid
}

func (r *recorder) run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var err error
	r.display, err = console.Open()
	if err != nil {
		return err
	}
	defer r.display.Close()
	keys := readKeyboard(ctx)
	resized := local.Resizes(ctx)
	for {
		view, err := r.live.View(0)
		if err != nil || view.Exit != nil {
			return err
		}
		r.draw(view)
		select {
		case <-view.Updated():
		case <-resized:
			r.followSize(ctx)
		case events, isOpen := <-keys:
			if !isOpen {
				return nil
			}
			goesOn := r.forward(ctx, events)
			if !goesOn {
				return nil
			}
		case <-ctx.Done():
			return nil
		}
	}
}

func (r *recorder) followSize(ctx context.Context) {
	if size, ok := r.wantedSize(); ok {
		_ = r.live.SetSize(ctx, size) // It fails only if the program has ended.
	}
}

// readKeyboard yields what the person does, until their terminal has gone.
func readKeyboard(ctx context.Context) <-chan []input.Event {
	keys := make(chan []input.Event)
	go func() {
		defer close(keys)
		var decoder input.Decoder
		keyboard := local.Keyboard()
		buffer := make([]byte, console.KeyBufferBytes)
		for {
			count, err := keyboard.Read(buffer)
			if err != nil {
				return
			}
			select {
			case keys <- decoder.Decode(string(buffer[:count])):
			case <-ctx.Done():
				return
			}
		}
	}()
	return keys
}

// forward passes events on, and reports whether the recording goes on.
func (r *recorder) forward(ctx context.Context, events []input.Event) bool {
	for _, event := range events {
		var err error
		switch event {
		case r.stopKey:
			return false
		case r.snapshotKey:
			r.notice = " snapshot added "
			err = r.live.Snapshot(ctx)
		default:
			r.notice = ""
			err = r.live.Input(ctx, event)
		}
		// A program may turn the mouse off between a press and its release.
		if err != nil && event.Mouse == nil {
			fmt.Print(console.Bell)
		}
	}
	return true
}

func (r *recorder) draw(view session.View) {
	update := sdk.Update{}
	update.Screen.Cols, update.Screen.Rows = view.Cols, len(view.Rows)
	update.Screen.Cursor.Row, update.Screen.Cursor.Col = view.Cursor.Row, view.Cursor.Col
	update.Screen.Cursor.Visible = view.Cursor.Visible
	for _, row := range view.Rows {
		update.ANSI = append(update.ANSI, row.ANSI())
	}
	// Input is decoded and encoded anew, so the person's terminal need only report what the program wants to know of.
	modes := r.live.Modes()
	mirrored := map[string]any{"bracketed_paste": modes.BracketedPaste}
	if modes.Mouse != screen.MouseOff {
		mirrored["mouse"] = string(screen.MouseClick)
		mirrored["mouse_encoding"] = string(screen.MouseSGR)
	}
	r.display.SetModes(mirrored)
	r.display.Draw(update, r.noteFor(view))
}

// noteFor returns what to show in the last row of the person's terminal. It never covers a program that is running.
func (r *recorder) noteFor(view session.View) string {
	_, rows, _ := console.Size() // It is 0 if the terminal has gone.
	switch {
	case view.Stopped:
		return " the program is suspended, and " + r.stopKey.Key + " stops the recording "
	case rows > len(view.Rows):
		return cmp.Or(r.notice, r.hint)
	default:
		return ""
	}
}
