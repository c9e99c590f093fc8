package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/picture"
)

func init() { register("animate", "Draw a recording as a GIF or an animated SVG.", animate) }

// AnimateParams are the parameters of animate.
type AnimateParams struct {
	// Path is an asciicast file of version 2 or 3.
	Path string `json:"path" format:"path" required:"true"`
	// Output is the file to write, which ends in .gif or .svg.
	Output string `json:"output" format:"path" required:"true"`
	// Speed is how many times faster than the recording the animation plays.
	Speed float64 `json:"speed" default:"1"`
	// MaxIdleMs is the longest that the animation stands still.
	MaxIdleMs Millis `json:"max_idle_ms" default:"2000"`
	// Theme has the colours to draw in.
	Theme string `json:"theme" enum:"dark,light" default:"dark"`
	DrawingParams
}

// Animation is the result of animate.
type Animation struct {
	// Frames counts the animation's pictures.
	Frames int `json:"frames"`
	// DurationMs is how long it plays before it starts again.
	DurationMs float64 `json:"duration_ms"`
	// Size is the file's length in bytes.
	Size int `json:"size"`
	// Missing lists the characters of a GIF that no font has.
	Missing []string `json:"missing"`
}

func animate(c *call, p *AnimateParams) (*Animation, error) {
	if p.Speed <= 0 || p.MaxIdleMs == 0 {
		return nil, fault.New(fault.Validation, "speed and max_idle_ms must be more than 0").
			Naming("speed", "max_idle_ms")
	}
	options, err := p.options(p.Theme, nil)
	if err != nil {
		return nil, err
	}
	options.Path = p.Output
	pace := picture.Pace{Speed: p.Speed, MaxIdle: time.Duration(p.MaxIdleMs)}
	drawn, err := picture.Animate(c.ctx, p.Path, pace, options)
	if err != nil {
		return nil, err
	}
	return &Animation{
		Frames:     drawn.Frames,
		DurationMs: param.Milliseconds(drawn.Duration),
		Size:       drawn.Bytes,
		Missing:    append([]string{}, drawn.Missing...),
	}, nil
}
