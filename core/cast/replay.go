package cast

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// replayTheme is the theme of the terminal that a recording is played on.
const replayTheme = "dark"

// Moment says where a replay stops. With neither field set, that is the end of the recording.
type Moment struct {
	// At stops after the last event that is no later than this time.
	At *time.Duration
	// Marker stops at the first marker that has this text.
	Marker *string
}

// Label is a marker of a recording.
type Label struct {
	Text string
	At   time.Duration
}

// Replayed is the screen at one moment of a recording, with facts about the whole recording.
type Replayed struct {
	Frame *screen.Frame
	// Duration is the time of the last event.
	Duration time.Duration
	// Markers has every marker, including those after the moment.
	Markers []Label
	// CutShort says that the file ends in an unfinished event.
	CutShort bool
}

// Replay plays the recording at path up to a moment. The frame has at most scrollback rows of history.
// Every error is a *fault.Error.
func Replay(ctx context.Context, path string, at Moment, scrollback int) (*Replayed, error) {
	p := player{stopAt: at, scrollback: scrollback}
	return p.replay(ctx, path)
}

// BeforeChange is told the time of an output or a resize. current gives the screen before it.
type BeforeChange func(at time.Duration, current func() *screen.Frame) error

// Play plays the whole recording at path, and returns its last screen. An error of beforeChange ends it.
func Play(ctx context.Context, path string, beforeChange BeforeChange) (*screen.Frame, error) {
	p := player{beforeChange: beforeChange}
	replayed, err := p.replay(ctx, path)
	if err != nil {
		return nil, err
	}
	return replayed.Frame, nil
}

// player applies events to a terminal until a moment is reached, and takes note of all of them.
type player struct {
	terminal   term.Emulator
	scrollback int
	stopAt     Moment
	stopped    bool
	// beforeChange may be nil.
	beforeChange BeforeChange

	duration time.Duration
	markers  []Label
}

// replay reports any error that has no code of its own as a FILE_ERROR.
func (p *player) replay(ctx context.Context, path string) (*Replayed, error) {
	replayed, err := p.replayFile(ctx, path)
	if err == nil {
		return replayed, nil
	}
	if _, isFault := errors.AsType[*fault.Error](err); isFault {
		return nil, err
	}
	return nil, fault.File("read the recording", path, err)
}

// replayFile reads on past the moment, because the duration and the markers are those of the whole file.
func (p *player) replayFile(ctx context.Context, path string) (*Replayed, error) {
	file, err := files.Open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	events, err := NewReader(file)
	if err != nil {
		return nil, err
	}
	if err := p.openTerminal(events.Header); err != nil {
		return nil, err
	}
	for {
		event, err := events.Next()
		if errors.Is(err, io.EOF) {
			return p.finish(events.CutShort)
		}
		if ctx.Err() != nil {
			return nil, fault.New(fault.Cancelled, "cancelled while reading %s", path)
		}
		if err != nil {
			return nil, err
		}
		if err := p.play(event); err != nil {
			return nil, err
		}
	}
}

func (p *player) openTerminal(header Header) error {
	if err := term.CheckSize(header.Cols, header.Rows); err != nil {
		// The error is not wrapped, because it is the file that is wrong and not the caller's request.
		return errors.New("in its header, " + err.Error())
	}
	options := term.Options{
		Cols:       header.Cols,
		Rows:       header.Rows,
		Scrollback: p.scrollback,
		Theme:      screen.Themes[replayTheme],
		Graphemes:  header.Graphemes,
	}
	p.terminal = xterm.New(options)
	return nil
}

func (p *player) play(event Event) error {
	p.duration = event.At
	if event.Code == Marker {
		p.markers = append(p.markers, Label{Text: event.Data, At: event.At})
	}
	if p.stopAt.isReachedBy(event) {
		p.stopped = true
	}
	if p.stopped {
		return nil
	}
	isChange := event.Code == Output || event.Code == Resize
	if isChange && p.beforeChange != nil {
		if err := p.beforeChange(event.At, p.terminal.Frame); err != nil {
			return err
		}
	}
	switch event.Code {
	case Output:
		p.terminal.Write([]byte(event.Data))
	case Resize:
		return p.resize(event.Data)
	}
	return nil
}

// isReachedBy reports whether a replay must stop before the event.
func (m Moment) isReachedBy(event Event) bool {
	if m.At != nil && event.At > *m.At {
		return true
	}
	return m.Marker != nil && event.Code == Marker && event.Data == *m.Marker
}

// resize takes a size such as "80x24".
func (p *player) resize(size string) error {
	var cols, rows int
	_, err := fmt.Sscanf(size, "%dx%d", &cols, &rows)
	if err != nil || term.CheckSize(cols, rows) != nil {
		const format = "it resizes to %s, which is not a size from 2x1 to %dx%d"
		return fmt.Errorf(format, fault.Quote(size), term.MaxSize, term.MaxSize)
	}
	p.terminal.Resize(cols, rows)
	return nil
}

// finish returns the result, once every event has been played.
func (p *player) finish(cutShort bool) (*Replayed, error) {
	if !p.stopped {
		if p.stopAt.Marker != nil {
			return nil, p.unknownMarker()
		}
		// Nothing follows the end of a recording, so a synchronized update that is still open is shown.
		p.terminal.EndSyncUpdate()
	}
	frame := *p.terminal.Frame()
	if p.scrollback > 0 {
		frame.History = p.terminal.History(p.scrollback)
		frame.HistoryTruncated = p.terminal.HasOlderHistory(p.scrollback)
	}
	return &Replayed{Frame: &frame, Duration: p.duration, Markers: p.markers, CutShort: cutShort}, nil
}

func (p *player) unknownMarker() error {
	var known []string
	for _, marker := range p.markers {
		known = append(known, marker.Text)
	}
	return fault.Unknown(fault.Validation, "marker", *p.stopAt.Marker, known)
}
