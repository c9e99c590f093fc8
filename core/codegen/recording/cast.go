package recording

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// exitEvent is the code with which asciicast v3 gives the program's exit status.
const exitEvent = "x"

// FromCast reads an asciicast file that has input. Each of its markers asks for a snapshot.
func FromCast(path string) (*Recording, error) {
	player, err := playFile(path)
	if err != nil {
		return nil, fault.File("read the recording", path, err)
	}
	if !player.hasInput {
		return nil, fault.New(fault.Validation, "the recording %s has no input", path).
			Suggest("Record with asciinema rec --stdin, or spawn with record_input.")
	}
	return player.Recording, nil
}

type player struct {
	*Recording
	terminal   term.Emulator
	decoder    input.Decoder
	lastOutput time.Duration
	hasInput   bool
	// unechoed is the index of the event whose echo may still come, or 0. echo is the output since that event.
	unechoed int
	echo     string
}

func playFile(path string) (*player, error) {
	file, err := files.Open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	events, err := cast.NewReader(file)
	if err != nil {
		return nil, err
	}
	if err := term.CheckSize(events.Cols, events.Rows); err != nil {
		return nil, err
	}
	options := term.Options{Cols: events.Cols, Rows: events.Rows, Theme: screen.Themes["dark"]}
	p := &player{Recording: start(events.Cols, events.Rows), terminal: xterm.New(options)}
	for {
		event, err := events.Next()
		if errors.Is(err, io.EOF) {
			p.terminal.EndSyncUpdate()
			p.closeEvent(p.terminal.Frame(), p.lastOutput)
			return p, nil
		}
		if err != nil {
			return nil, err
		}
		if err := p.play(event); err != nil {
			return nil, err
		}
	}
}

func (p *player) play(event cast.Event) error {
	switch event.Code {
	case cast.Output:
		p.terminal.Write([]byte(event.Data))
		p.lastOutput = event.At
		p.noteEcho(event.Data)
	case cast.Input:
		p.addInput(event)
	case cast.Marker:
		p.add(Event{Snapshot: true, At: event.At})
	case cast.Resize:
		var size Size
		_, err := fmt.Sscanf(event.Data, "%dx%d", &size.Cols, &size.Rows)
		if err != nil || term.CheckSize(size.Cols, size.Rows) != nil {
			return fmt.Errorf("it resizes to %s, which is no size of a terminal", fault.Quote(event.Data))
		}
		p.add(Event{Resize: &size, At: event.At})
		p.terminal.Resize(size.Cols, size.Rows)
	case exitEvent:
		code, err := strconv.Atoi(event.Data)
		if err == nil {
			p.Exit = &screen.Exit{Code: &code}
			p.ExitTook = event.At - p.latest().At
		}
	}
	return nil
}

// noteEcho looks for the latest text in the first line of output after it. A program that repeats a password does so
// only after the line's end.
func (p *player) noteEcho(output string) {
	if p.unechoed == 0 {
		return
	}
	const longestEcho = 4096
	line, _, isWhole := strings.Cut(p.echo+output, "\n")
	event := &p.Events[p.unechoed]
	event.Echoed = strings.Contains(line, event.Text+event.Paste)
	p.echo = line
	if event.Echoed || isWhole || len(line) > longestEcho {
		p.unechoed = 0
	}
}

func (p *player) addInput(event cast.Event) {
	for _, decoded := range p.decoder.Decode(event.Data) {
		p.hasInput = true
		p.add(Event{Event: decoded, At: event.At})
		if len(decoded.Text+decoded.Paste) > 1 {
			p.unechoed, p.echo = len(p.Events)-1, ""
		}
	}
}

func (p *player) add(event Event) {
	p.closeEvent(p.terminal.Frame(), p.lastOutput)
	p.Events = append(p.Events, event)
}
