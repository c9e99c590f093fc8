package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// ReplayParams are the parameters of replay. Without AtMs or Marker, it gives the last screen.
type ReplayParams struct {
	Path       string         `json:"path"`
	AtMs       *Millis        `json:"at_ms"`
	Marker     *string        `json:"marker"`
	Scrollback Rows           `json:"scrollback"`
	Styles     bool           `json:"styles"`
	Screenshot *PictureParams `json:"screenshot"`
}

// ReplayResult is the result of replay.
type ReplayResult struct {
	Screen     *screen.Screen `json:"screen"`
	DurationMs float64        `json:"duration_ms"`
	Markers    []Marker       `json:"markers"`
	// CutShort says that the file ends in an unfinished event.
	CutShort   bool     `json:"cut_short"`
	Screenshot *Picture `json:"screenshot,omitzero"`
}

// Marker is a labelled moment of a recording.
type Marker struct {
	Label string  `json:"label"`
	AtMs  float64 `json:"at_ms"`
}

func replay(c *call, p *ReplayParams) (*ReplayResult, error) {
	if p.Path == "" || p.AtMs != nil && p.Marker != nil {
		return nil, fault.New(fault.Validation, `replay needs the field "path", and takes only one of at_ms and marker`)
	}
	result := &ReplayResult{Markers: []Marker{}}
	frame, err := p.play(c.ctx, result)
	if _, known := errors.AsType[*fault.Error](err); err != nil && !known {
		err = fault.File("read the recording", p.Path, err)
	}
	if err != nil {
		return nil, err
	}
	if result.Screen = frame.Screen(nil); p.Styles {
		result.Screen.Runs = frame.Runs()
	}
	if p.Screenshot != nil {
		result.Screenshot, err = p.Screenshot.draw(frame, screen.Themes[defaultTheme])
	}
	return result, err
}

// play reads the whole file, for its length and its markers, and returns the frame that was asked for.
func (p *ReplayParams) play(ctx context.Context, result *ReplayResult) (*screen.Frame, error) {
	file, err := files.Open(p.Path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	events, err := cast.NewReader(file)
	if err != nil {
		return nil, err
	}
	if err := checkSize(events.Cols, events.Rows); err != nil {
		return nil, fmt.Errorf("in its header, %s", err.Error())
	}
	terminal := xterm.New(term.Options{Cols: events.Cols, Rows: events.Rows, Scrollback: int(p.Scrollback), Theme: screen.Themes[defaultTheme]})
	var labels []string
	reached := false
	for event, err := events.Next(); !errors.Is(err, io.EOF); event, err = events.Next() {
		reached = reached || p.AtMs != nil && event.At > p.AtMs.or(0)
		if err == nil && !reached {
			err = apply(terminal, event)
		}
		if ctx.Err() != nil {
			err = fault.New(fault.Cancelled, "cancelled while reading %s", p.Path)
		}
		if err != nil {
			return nil, err
		}
		if result.DurationMs = milliseconds(event.At); event.Code == cast.Marker {
			labels, result.Markers = append(labels, event.Data), append(result.Markers, Marker{event.Data, result.DurationMs})
			reached = reached || p.Marker != nil && event.Data == *p.Marker
		}
	}
	if !reached && p.Marker != nil {
		return nil, fault.Unknown(fault.Validation, "marker", *p.Marker, labels)
	}
	if result.CutShort = events.CutShort; !reached {
		terminal.Release()
	}
	frame := *terminal.Frame()
	if p.Scrollback > 0 {
		frame.History = terminal.History(int(p.Scrollback))
	}
	return &frame, nil
}

func apply(terminal term.Emulator, event cast.Event) error {
	switch event.Code {
	case cast.Output:
		terminal.Write([]byte(event.Data))
	case cast.Resize:
		var cols, rows int
		if _, err := fmt.Sscanf(event.Data, "%dx%d", &cols, &rows); cmp.Or(err, checkSize(cols, rows)) != nil {
			return fmt.Errorf("it resizes to %s, which is not a size from 2x1 to %dx%[2]d", fault.Quote(event.Data), MaxSize)
		}
		terminal.Resize(cols, rows)
	}
	return nil
}
