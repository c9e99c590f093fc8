package picture

import (
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// shortestStill limits an animation to 20 pictures a second.
	shortestStill = 50 * time.Millisecond
	// redrawGap is the recorded pause below which two pieces of output are taken for one redraw. No picture is taken
	// between those, unless the output has gone on for longestRedraw.
	redrawGap     = 3 * time.Millisecond
	longestRedraw = 200 * time.Millisecond
	// lastStill is how long the end shows before the animation starts again.
	lastStill = 2 * time.Second
	maxStills = 20_000
)

// timeline chooses the pictures of an animation from the changes of a recording.
type timeline struct {
	speed   float64
	maxIdle time.Duration

	// recorded is the recording's time of the latest change.
	recorded time.Duration
	// sinceStill is the animation's time since the end of the last picture.
	sinceStill time.Duration
	stills     []render.Still
}

// advance takes the time of the next change. current gives the screen before that change.
func (t *timeline) advance(at time.Duration, current func() *screen.Frame) error {
	pause := max(0, at-t.recorded)
	t.recorded = max(t.recorded, at)
	atSpeed := float64(pause) / t.speed
	t.sinceStill += time.Duration(min(atSpeed, float64(t.maxIdle)))
	isRedrawing := pause < redrawGap && t.sinceStill < longestRedraw
	if t.sinceStill < shortestStill || isRedrawing {
		return nil
	}
	if len(t.stills) == maxStills {
		return fault.New(fault.LimitExceeded, "the animation would have more than %d pictures", maxStills).
			Suggest("Raise the speed, or record less.")
	}
	t.add(render.Still{Frame: current(), Duration: t.sinceStill})
	t.sinceStill = 0
	return nil
}

// add lengthens the last picture if the new one looks the same, since output that changes nothing is idle time too.
func (t *timeline) add(still render.Still) {
	if len(t.stills) > 0 {
		last := &t.stills[len(t.stills)-1]
		if looksTheSame(last.Frame, still.Frame) {
			lengthened := min(last.Duration+still.Duration, t.maxIdle)
			last.Duration = max(last.Duration, lengthened)
			return
		}
	}
	t.stills = append(t.stills, still)
}

func looksTheSame(a, b *screen.Frame) bool {
	if a.Cols != b.Cols || len(a.Rows) != len(b.Rows) {
		return false
	}
	from, to := render.ChangedRows(a, b)
	return from == to
}

// finish takes the recording's last screen, and returns the pictures, all at the largest size. It leaves out the blank
// screens before a program has drawn and after it has left.
func (t *timeline) finish(last *screen.Frame) []render.Still {
	t.add(render.Still{Frame: last})
	stills := t.stills
	for len(stills) > 1 && isBlank(stills[0].Frame) {
		stills = stills[1:]
	}
	for len(stills) > 1 && isBlank(stills[len(stills)-1].Frame) {
		stills = stills[:len(stills)-1]
	}
	stills[len(stills)-1].Duration = max(shortestStill, min(lastStill, t.maxIdle))
	enlargeAll(stills)
	return stills
}

func isBlank(frame *screen.Frame) bool {
	hasInk := func(row *screen.Row) bool { return row.Text() != "" || len(row.Spans) > 0 }
	return !slices.ContainsFunc(frame.Rows, hasInk)
}

func enlargeAll(stills []render.Still) {
	var cols, rows int
	for _, still := range stills {
		cols = max(cols, still.Frame.Cols)
		rows = max(rows, len(still.Frame.Rows))
	}
	blankRows := slices.Repeat([]*screen.Row{{}}, rows)
	for index, still := range stills {
		enlarged := *still.Frame
		enlarged.Cols = cols
		enlarged.Rows = slices.Concat(enlarged.Rows, blankRows[len(enlarged.Rows):])
		stills[index].Frame = &enlarged
	}
}
