package audit

import (
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/trial"
)

const flickerFix = "Draw over the old frame instead of clearing it first, write each frame in one piece, " +
	"or wrap it in a synchronized update (mode 2026)."

const (
	// shortestFlicker is a quarter of a frame at 60 Hz. A screen that lasts so long shows on one redraw in four.
	shortestFlicker = 4 * time.Millisecond
	// longestFlicker tells a flicker from text that blinks on purpose.
	longestFlicker = 250 * time.Millisecond
	// mostInk is the part of a whole frame's characters that a half-drawn one has at most.
	mostInk = 0.75
	// leastFlickers keeps one slow redraw on a busy machine from being a finding.
	leastFlickers = 2
	// splitBytes is the least that a terminal hands over of a write that it has to split.
	splitBytes = 1000
	// watchTime is how long the program may redraw by itself.
	watchTime = time.Second
)

// redrawKeys move a selection and move it back. They confirm nothing.
var redrawKeys = []string{"Down", "Up", "Down", "Up", "Down", "Up"}

// shot is the screen after one piece of output.
type shot struct {
	frame *screen.Frame
	at    time.Time
	// mayBeSplit says that the rest of the same write may have been waiting, however late it was read.
	mayBeSplit bool
}

// camera keeps the screens that a terminal would show, by feeding the output to a terminal of its own.
type camera struct {
	mu       sync.Mutex
	terminal term.Emulator
	// shots has the screens since the last call of take.
	shots []shot
}

// maxShots bounds what is kept of a flood.
const maxShots = 5000

func (c *camera) Feed(output []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.terminal.Write(output)
	if len(c.shots) == maxShots {
		c.shots = slices.Delete(c.shots, 0, maxShots/2)
	}
	c.shots = append(c.shots, shot{frame: c.terminal.Frame(), at: time.Now(), mayBeSplit: len(output) >= splitBytes})
}

func (c *camera) Resize(int, int) {} // The check keeps one size.

// take returns the screens since the last call, starting with the one that was shown then.
func (c *camera) take() []shot {
	c.mu.Lock()
	defer c.mu.Unlock()
	taken := c.shots
	c.shots = []shot{{frame: c.terminal.Frame()}}
	return taken
}

func (a *auditor) checkFlicker() (Check, error) {
	watching := &camera{terminal: a.program.NewTerminal()}
	run, err := a.start(a.program, watching)
	if err != nil {
		return Check{}, err
	}
	defer run.End()
	if run.First.Exit != nil {
		return endsByItself, nil
	}
	scenes, err := a.film(run, watching)
	if err != nil {
		return Check{}, err
	}
	var flickers []flicker
	hasRedrawn := false
	for _, scene := range scenes {
		flickers = append(flickers, findFlickers(scene)...)
		hasRedrawn = hasRedrawn || len(scene) > 1
	}
	switch {
	case len(flickers) >= leastFlickers:
		first := flickers[0]
		const detail = "%d redraws show a blank or half-drawn screen; the first has %d of %d characters for %d ms"
		return failed(flickerFix, detail, len(flickers), first.ink, first.wholeInk, first.lasted.Milliseconds()), nil
	case !hasRedrawn:
		return skipped("it does not redraw for Up and Down, nor by itself"), nil
	default:
		return passed("no blank or half-drawn screen shows between two whole ones"), nil
	}
}

// film returns the screens of a time at rest, and then those after each key. They are judged apart, since one key may
// well lead to an emptier screen and the next one back.
func (a *auditor) film(run *trial.Run, watching *camera) ([][]shot, error) {
	watching.take()
	if _, err := a.awaitEnd(run, watchTime); err != nil {
		return nil, err
	}
	scenes := [][]shot{watching.take()}
	for _, key := range redrawKeys {
		if err := a.press(run, key); err != nil {
			return nil, err
		}
		scenes = append(scenes, watching.take())
	}
	return scenes, nil
}

// flicker is a screen with too few characters between two whole ones.
type flicker struct {
	ink, wholeInk int
	lasted        time.Duration
}

func findFlickers(shots []shot) []flicker {
	var found []flicker
	for whole := 0; whole < len(shots); {
		next, dip := dipAfter(shots, whole)
		if dip != nil {
			found = append(found, *dip)
		}
		whole = next
	}
	return found
}

// dipAfter returns the index of the next whole screen after one, and the flicker between the two if there is one.
func dipAfter(shots []shot, whole int) (next int, dip *flicker) {
	wholeInk := inkOf(shots[whole].frame)
	seen := flicker{ink: wholeInk, wholeInk: wholeInk}
	for next = whole + 1; next < len(shots); next++ {
		ink := inkOf(shots[next].frame)
		if wholeInk == 0 || float64(ink) > mostInk*float64(wholeInk) {
			break
		}
		isLast := next == len(shots)-1
		if isLast || shots[next+1].at.Sub(shots[whole+1].at) > longestFlicker {
			return whole + 1, nil // The screen has really become emptier.
		}
		seen.ink = min(seen.ink, ink)
		if !shots[next].mayBeSplit {
			seen.lasted += shots[next+1].at.Sub(shots[next].at)
		}
	}
	if seen.lasted < shortestFlicker {
		return next, nil
	}
	isSameView := wordsOf(shots[whole].frame).partIn(wordsOf(shots[next].frame)) >= leastOfAChangingScreen
	if !isSameView {
		return next, nil
	}
	return next, &seen
}

// inkOf counts the characters that are not spaces.
func inkOf(frame *screen.Frame) int {
	ink := 0
	for _, row := range frame.Rows {
		ink += utf8.RuneCountInString(row.Text()) - strings.Count(row.Text(), " ")
	}
	return ink
}
