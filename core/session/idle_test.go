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

const ms = time.Millisecond

// scene is what a sleeping program shows to the system and on its screen, at each time since an input.
type scene struct {
	timers func(elapsed time.Duration) []proc.Timer
	output func(elapsed time.Duration) string
	opaque bool
	// load is how much of each millisecond the program runs or waits for a CPU.
	load time.Duration
}

// play advances a clock by a millisecond at a time, until it has decided.
func (s scene) play(clock *idleClock) (Reason, time.Duration) {
	clock.frame = frameOf("")
	for elapsed := time.Duration(0); elapsed < 5*time.Second; elapsed += ms {
		work := map[int]time.Duration{1: elapsed / ms * s.load, 2: 0}
		activity := proc.Activity{Visible: true, Asleep: true, Opaque: s.opaque, Work: work}
		if s.timers != nil {
			activity.Timers = s.timers(elapsed)
		}
		reason := clock.advance(activity, frameOf(s.output(elapsed)), time.Time{}.Add(elapsed))
		if reason != undecided {
			return reason, elapsed
		}
	}
	return undecided, 0
}

// until returns the timers of a main thread that sleeps with one timeout again and again, up to some time.
func until(end, timeout time.Duration) func(time.Duration) []proc.Timer {
	return func(elapsed time.Duration) []proc.Timer {
		if elapsed >= end {
			return nil
		}
		return []proc.Timer{{Thread: 1, InMainThread: true, Timeout: timeout, Polling: true}}
	}
}

func ticking(period time.Duration) func(time.Duration) []proc.Timer { return until(time.Hour, period) }

func unchanged(time.Duration) string { return "" }
func echoed(time.Duration) string    { return "echo" }

func TestTheIdleClockWaitsTimersOut(t *testing.T) {
	spinner := func(elapsed time.Duration) string { return fmt.Sprint(int(elapsed / (80 * ms))) }
	drawnLate := func(elapsed time.Duration) string { return fmt.Sprint(elapsed >= 320*ms) }
	known := habits{ticks: map[int]time.Duration{1: 100 * ms}}
	afterEscape := idleClock{afterEscape: true}
	for name, test := range map[string]struct {
		clock idleClock
		scene scene
		want  Reason
		after time.Duration
	}{
		"no timer":             {scene: scene{output: unchanged}, want: Idle},
		"a long timer":         {scene: scene{timers: ticking(251 * ms), output: unchanged}, want: Idle},
		"a short timer":        {idleClock{}, scene{timers: until(100*ms, 100*ms), output: echoed}, Idle, 100 * ms},
		"three in a row":       {idleClock{}, scene{timers: until(450*ms, 150*ms), output: echoed}, Idle, 450 * ms},
		"a new tick":           {idleClock{}, scene{timers: ticking(100 * ms), output: echoed}, Ticking, 350 * ms},
		"a quick new tick":     {idleClock{}, scene{timers: ticking(ms), output: echoed}, Ticking, 60 * ms},
		"a tick and no change": {idleClock{}, scene{timers: ticking(16 * ms), output: unchanged}, Ticking, 255 * ms},
		"a spinner":            {idleClock{}, scene{timers: ticking(80 * ms), output: spinner}, Animating, 320 * ms},
		"hidden timers":        {idleClock{}, scene{opaque: true, output: echoed}, IdleTime, 255 * ms},
		"an input that may draw nothing": {
			idleClock{mayDrawNothing: true}, scene{timers: ticking(16 * ms), output: unchanged}, Ticking, 60 * ms,
		},
		"one late change among ticks": {
			idleClock{}, scene{timers: ticking(100 * ms), output: drawnLate}, Ticking, 670 * ms,
		},
		"a known tick": {
			idleClock{habits: known}, scene{timers: ticking(100 * ms), output: echoed}, Ticking, 105 * ms,
		},
		"a known tick under load": {
			idleClock{habits: known}, scene{timers: ticking(100 * ms), output: echoed, load: ms / 2}, Ticking, 210 * ms,
		},
		"a timer that is longer than the known tick": {
			idleClock{habits: known}, scene{timers: until(150*ms, 150*ms), output: echoed}, Idle, 150 * ms,
		},
		"a debounce behind a tick": {
			idleClock{debounce: 400 * ms}, scene{timers: ticking(16 * ms), output: echoed}, Idle, 422 * ms,
		},
		"a long debounce": {
			idleClock{debounce: 400 * ms}, scene{timers: until(400*ms, 400*ms), output: echoed}, Idle, 400 * ms,
		},
		"the wait for the rest of an escape sequence": {
			afterEscape, scene{timers: ticking(time.Second), output: unchanged}, Idle, 1005 * ms,
		},
		"an Escape that has been acted on": {afterEscape, scene{timers: ticking(time.Second), output: echoed}, Idle, 0},
		"an Escape with hidden timers":     {afterEscape, scene{opaque: true, output: unchanged}, IdleTime, 1105 * ms},
	} {
		if got, after := test.scene.play(&test.clock); got != test.want || after != test.after {
			t.Errorf("%s: got %q after %v, want %q after %v", name, got, after, test.want, test.after)
		}
	}
}

func TestAHelperThreadsTickIsWaitedForOnlyIfItDraws(t *testing.T) {
	helper := func(time.Duration) []proc.Timer { return []proc.Timer{{Thread: 2, Timeout: 100 * ms}} }
	drawnOnTick := func(elapsed time.Duration) string { return fmt.Sprint(elapsed >= 90*ms) }
	for name, test := range map[string]struct {
		output func(time.Duration) string
		want   []time.Duration
	}{
		"housekeeping": {echoed, []time.Duration{350 * ms, 105 * ms, 22 * ms}},
		"a renderer":   {drawnOnTick, []time.Duration{440 * ms, 195 * ms, 195 * ms}},
	} {
		var learned habits
		for input, want := range test.want {
			clock := &idleClock{habits: learned}
			if _, after := (scene{timers: helper, output: test.output}).play(clock); after != want {
				t.Errorf("%s: input %d has taken %v, want %v", name, input+1, after, want)
			}
			learned = clock.learned()
		}
	}
}

func TestAThreadThatHasNotRunSinceItRestedIsNotWaitedFor(t *testing.T) {
	clock := idleClock{frame: frameOf(""), habits: habits{dormant: map[int]time.Duration{1: ms}}}
	hidden := proc.Activity{Asleep: true, Timers: []proc.Timer{{Thread: 1, Hidden: true}}}
	hidden.Work = map[int]time.Duration{1: ms}
	if got := clock.advance(hidden, frameOf("echo"), time.Time{}); got != Idle {
		t.Errorf("got %q for a thread that has not run", got)
	}
	hidden.Work = map[int]time.Duration{1: 2 * ms}
	if got := clock.advance(hidden, frameOf("echo"), time.Time{}); got != undecided {
		t.Errorf("got %q for a thread that has run", got)
	}
}
