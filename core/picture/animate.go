package picture

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/progress"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Pace says how a recording's time becomes an animation's.
type Pace struct {
	// Speed divides every time.
	Speed float64
	// MaxIdle is the longest that the animation stands still.
	MaxIdle time.Duration
}

// Animation describes a file that Animate has written.
type Animation struct {
	Frames   int
	Duration time.Duration
	Bytes    int
	// Missing lists the characters of a GIF that no font has.
	Missing []string
}

var animationFormats = map[string]string{".gif": GIF, ".svg": SVG}

// Animate draws a recording as a GIF or an SVG, as the extension of the options' path says.
func Animate(ctx context.Context, recording string, pace Pace, options Options) (*Animation, error) {
	format, err := fault.LookUp(animationFormats, "type of animation", strings.ToLower(filepath.Ext(options.Path)))
	if err != nil {
		return nil, fault.From(err).Suggest("End the path in .gif or .svg.")
	}
	if err := options.check(format, GIF); err != nil {
		return nil, err
	}
	stills, err := readStills(ctx, recording, pace, options)
	if err != nil {
		return nil, err
	}
	draw := options.drawAnimatedSVG
	if format == GIF {
		draw = options.drawGIF
	}
	drawn, err := draw(ctx, stills)
	if err != nil {
		return nil, err
	}
	animation := &Animation{Frames: len(stills), Bytes: len(drawn.Data), Missing: drawn.Missing}
	for _, still := range stills {
		animation.Duration += still.Duration
	}
	err = files.Write("the animation", options.Path, drawn.Data, files.Shared)
	return animation, err
}

func readStills(ctx context.Context, recording string, pace Pace, options Options) ([]render.Still, error) {
	chosen := timeline{speed: pace.Speed, maxIdle: pace.MaxIdle}
	beforeChange := func(at time.Duration, current func() *screen.Frame) error {
		progress.Report(ctx, "read %d s of the recording", at/time.Second)
		return chosen.advance(at, func() *screen.Frame { return options.withChosenCursor(current()) })
	}
	last, err := cast.Play(ctx, recording, beforeChange)
	if err != nil {
		return nil, err
	}
	return chosen.finish(options.withChosenCursor(last)), nil
}

func (o Options) drawGIF(ctx context.Context, stills []render.Still) (*Picture, error) {
	fonts, err := o.fonts()
	if err != nil {
		return nil, err
	}
	animation, err := render.NewGIF(stills[0].Frame, o.Theme, max(o.Scale, 1), fonts)
	if err != nil {
		return nil, err
	}
	if err := drawEach(ctx, stills, animation.Add); err != nil {
		return nil, err
	}
	data, missing := animation.Finish()
	return &Picture{Format: GIF, Data: data, Missing: missing}, nil
}

func (o Options) drawAnimatedSVG(ctx context.Context, stills []render.Still) (*Picture, error) {
	animation := render.NewAnimatedSVG(o.Theme)
	add := func(still render.Still) error {
		animation.Add(still)
		return nil
	}
	if err := drawEach(ctx, stills, add); err != nil {
		return nil, err
	}
	return &Picture{Format: SVG, Data: []byte(animation.Finish(o.Window))}, nil
}

func drawEach(ctx context.Context, stills []render.Still, add func(render.Still) error) error {
	for index, still := range stills {
		if ctx.Err() != nil {
			return fault.New(fault.Cancelled, "cancelled while drawing the animation")
		}
		progress.Report(ctx, "drawing frame %d of %d", index+1, len(stills))
		if err := add(still); err != nil {
			return err
		}
	}
	return nil
}
