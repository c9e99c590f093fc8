package session

import (
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

func TestConsoleRest(t *testing.T) {
	showing := func(text string) *screen.Frame {
		terminal := xterm.New(term.Options{Cols: 10, Rows: 1, Theme: screen.Themes["dark"]})
		terminal.Write([]byte(text))
		return terminal.Frame()
	}
	const ms = time.Millisecond
	// Each case looks at the start, when the screen has first, and 200 ms later.
	cases := []struct {
		name         string
		rest         consoleRest
		first, later string
		cpuTime      time.Duration
		left         time.Duration
	}{
		{name: "still", first: "a", later: "a", left: 100 * ms},
		{name: "a tick of work", first: "a", later: "a", cpuTime: 16 * ms, left: 100 * ms},
		{name: "working", first: "a", later: "a", cpuTime: 48 * ms, left: 300 * ms},
		{name: "drawing", first: "a", later: "b", left: 300 * ms},
		{name: "starting", left: 1300 * ms},
		{name: "started", later: "a", left: 300 * ms},
		{name: "blank after input", rest: consoleRest{hasHadInput: true}, left: 100 * ms},
		{name: "escape pending", rest: consoleRest{sent: "\x1b"}, first: "a", later: "a\b", left: 1100 * ms},
		{name: "no reaction", rest: consoleRest{sent: "x"}, first: "a", later: "a", left: 900 * ms},
		{name: "cursor moved", rest: consoleRest{sent: "x"}, first: "a", later: "a\b", left: 300 * ms},
		{name: "escape acted on", rest: consoleRest{sent: "\x1b"}, first: "a", later: "b", left: 300 * ms},
	}
	for _, c := range cases {
		start := time.Now()
		c.rest.before = showing(c.first)
		c.rest.timeLeft(showing(c.first), time.Second, start)
		if left := c.rest.timeLeft(showing(c.later), time.Second+c.cpuTime, start.Add(200*ms)); left != c.left {
			t.Errorf("%s: %v are left, want %v", c.name, left, c.left)
		}
	}
}
