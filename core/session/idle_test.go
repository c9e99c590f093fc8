package session

import (
	"fmt"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// frameOf returns the screen of a small terminal after some output.
func frameOf(output string) *screen.Frame {
	terminal := xterm.New(term.Options{Cols: 20, Rows: 4, Theme: screen.Themes["dark"]})
	terminal.Write([]byte(output))
	return terminal.Frame()
}

func TestTheIdleClockWaitsTimersOut(t *testing.T) {
	const ms = time.Millisecond
	unchanged := func(time.Duration) string { return "" }
	drawnOnce := func(time.Duration) string { return "reaction" }
	spinner := func(elapsed time.Duration) string { return fmt.Sprint(int(elapsed / (80 * ms))) }
	cases := map[string]struct {
		timer       *proc.Timer
		opaque      bool
		afterEscape bool
		// load is how much of each millisecond the program runs or waits for a CPU.
		load      time.Duration
		output    func(elapsed time.Duration) string
		want      Reason
		wantAfter time.Duration
	}{
		"no timer":     {output: unchanged, want: Idle},
		"a long timer": {timer: &proc.Timer{Timeout: 251 * ms}, output: unchanged, want: Idle},
		"a short timer": {
			timer: &proc.Timer{Timeout: 100 * ms}, output: drawnOnce, want: Idle, wantAfter: 105 * ms,
		},
		"a timer shorter than a frame": {
			timer: &proc.Timer{Timeout: ms}, output: drawnOnce, want: Idle, wantAfter: 25 * ms,
		},
		"a short timer under load": {
			timer: &proc.Timer{Timeout: 100 * ms}, load: ms / 2, output: drawnOnce, want: Idle, wantAfter: 210 * ms,
		},
		"a ticking timer before anything is drawn": {
			timer: &proc.Timer{Timeout: 16 * ms}, output: unchanged, want: Idle, wantAfter: 255 * ms,
		},
		"a spinner": {
			timer: &proc.Timer{Timeout: 80 * ms}, output: spinner, want: Animating, wantAfter: 320 * ms,
		},
		"timers that cannot be read": {opaque: true, output: unchanged, want: IdleTime, wantAfter: 255 * ms},
		"an Escape where timers cannot be read": {
			opaque: true, afterEscape: true, output: unchanged, want: IdleTime, wantAfter: 1105 * ms,
		},
		"the wait for the rest of an escape sequence": {
			timer:       &proc.Timer{Timeout: time.Second, Polling: true},
			afterEscape: true, output: unchanged, want: Idle, wantAfter: 1005 * ms,
		},
		"an Escape that has been acted on": {
			timer: &proc.Timer{Timeout: time.Second, Polling: true}, afterEscape: true, output: drawnOnce, want: Idle,
		},
	}
	for name, c := range cases {
		clock := idleClock{frame: frameOf(""), afterEscape: c.afterEscape}
		for elapsed := time.Duration(0); ; elapsed += ms {
			work := map[int]time.Duration{1: elapsed / ms * c.load}
			activity := proc.Activity{Visible: true, Asleep: true, Opaque: c.opaque, Work: work}
			if c.timer != nil {
				activity.Timers = []proc.Timer{*c.timer}
			}
			got := clock.advance(activity, frameOf(c.output(elapsed)), time.Time{}.Add(elapsed))
			if got == undecided && elapsed < c.wantAfter {
				continue
			}
			if got != c.want || elapsed != c.wantAfter {
				t.Errorf("%s: got %q after %v, want %q after %v", name, got, elapsed, c.want, c.wantAfter)
			}
			break
		}
	}
}
