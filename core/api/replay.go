package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

func init() { register("replay", "Return the screen at a moment of a recording.", replay) }

// ReplayParams are the parameters of replay.
type ReplayParams struct {
	// Path is an asciicast file of version 2 or 3.
	Path string `json:"path" format:"path" required:"true"`
	// AtMs is the moment to show, counted from the start.
	AtMs *Millis `json:"at_ms" otherwise:"the end"`
	// Marker is the label of the moment to show. It takes the place of AtMs.
	Marker *string `json:"marker"`
	// Scrollback is the number of scrolled-away rows to add, or true for all.
	Scrollback param.Rows `json:"scrollback"`
	// Styles adds the runs, which have the colours and attributes.
	Styles bool `json:"styles"`
	// Screenshot draws a picture of that moment too.
	Screenshot *PictureParams `json:"screenshot"`
}

// ReplayResult is one moment of a recording.
type ReplayResult struct {
	// Screen is the screen at that moment.
	Screen *screen.Screen `json:"screen"`
	// DurationMs is the length of the whole recording.
	DurationMs float64 `json:"duration_ms"`
	// Markers are all of the recording's markers.
	Markers []Marker `json:"markers"`
	// CutShort says that the file ends in an unfinished event.
	CutShort bool `json:"cut_short"`
	// Screenshot is the picture, if one was asked for.
	Screenshot *Picture `json:"screenshot,omitzero"`
}

// Marker is a labelled moment of a recording.
type Marker struct {
	// Label is the marker's text.
	Label string `json:"label"`
	// AtMs is its time, counted from the start.
	AtMs float64 `json:"at_ms"`
}

func replay(c *call, p *ReplayParams) (*ReplayResult, error) {
	if p.AtMs != nil && p.Marker != nil {
		return nil, fault.New(fault.Validation, "replay takes only one of at_ms and marker").Naming("at_ms", "marker")
	}
	moment := cast.Moment{At: (*time.Duration)(p.AtMs), Marker: p.Marker}
	replayed, err := cast.Replay(c.ctx, p.Path, moment, int(p.Scrollback))
	if err != nil {
		return nil, err
	}
	result := &ReplayResult{
		Screen:     replayed.Frame.Screen(nil),
		DurationMs: param.Milliseconds(replayed.Duration),
		Markers:    []Marker{},
		CutShort:   replayed.CutShort,
	}
	for _, marker := range replayed.Markers {
		result.Markers = append(result.Markers, Marker{Label: marker.Text, AtMs: param.Milliseconds(marker.At)})
	}
	if p.Styles {
		result.Screen.Runs = replayed.Frame.Runs()
	}
	if p.Screenshot != nil {
		theme := screen.Themes[decode.Defaults[SessionParams]().Theme]
		result.Screenshot, err = p.Screenshot.take(replayed.Frame, theme)
	}
	return result, err
}
