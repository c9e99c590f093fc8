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
	// shortestFlicker is a quarter of a frame at 60 Hz, so a person sees such a screen in one redraw out of four.
	shortestFlicker = 4 * time.Millisecond
	// longestFlicker tells a flicker from text that blinks on purpose.
	longestFlicker = 250 * time.Millisecond
	// maxPartialInk is the part of a whole frame's characters that a half-drawn one has at most.
	maxPartialInk = 0.75
	// minFlickers keeps one slow redraw on a busy machine from being a finding.
	minFlickers = 2
	// splitBytes is the least that a terminal hands over of a write that it has to split.
	splitBytes = 1000
	// watchTime is how long the program may redraw by itself.
	watchTime = time.Second
)

// redrawKeys move a selection and move it back. They confirm nothing.
var redrawKeys = []string{"Down", "Up", "Down", "Up", "Down", "Up"}

// sample is the screen after one piece of output.
type sample struct {
	frame *screen.Frame
	at    time.Time
	// mayBeSplit says that the rest of the same write may have been waiting, however late it was read.
	mayBeSplit bool
}

// frameRecorder keeps the screens that a terminal would show, by feeding the output to a terminal of its own.
type frameRecorder struct {
	mu       sync.Mutex
	terminal term.Emulator
	// samples has the screens since the last call of take.
	samples []sample
}

// maxSamples bounds what is kept of a flood.
const maxSamples = 5000

func (r *frameRecorder) Feed(output []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.terminal.Write(output)
	if len(r.samples) == maxSamples {
		r.samples = slices.Delete(r.samples, 0, maxSamples/2)
	}
	latest := sample{frame: r.terminal.Frame(), at: time.Now(), mayBeSplit: len(output) >= splitBytes}
	r.samples = append(r.samples, latest)
}

func (r *frameRecorder) Resize(int, int) {} // The check keeps one size.

// take returns the screens since the last call, starting with the one that was shown then.
func (r *frameRecorder) take() []sample {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := r.samples
	r.samples = []sample{{frame: r.terminal.Frame()}}
	return taken
}

func (a *auditor) checkFlicker() (Check, error) {
	recorder := &frameRecorder{terminal: a.program.NewTerminal()}
	run, err := a.start(a.program, recorder)
	if err != nil {
		return Check{}, err
	}
	defer run.End()
	if run.First.Exit != nil {
		return endsByItself, nil
	}
	redraws, err := a.recordRedraws(run, recorder)
	if err != nil {
		return Check{}, err
	}
	var flickers []flicker
	hasRedrawn := false
	for _, redraw := range redraws {
		flickers = append(flickers, findFlickers(redraw)...)
		hasRedrawn = hasRedrawn || len(redraw) > 1
	}
	switch {
	case len(flickers) >= minFlickers:
		first := flickers[0]
		const detail = "%d redraws show a blank or half-drawn screen; the first has %d of %d characters for %d ms"
		return failed(flickerFix, detail, len(flickers), first.ink, first.wholeInk, first.lasted.Milliseconds()), nil
	case !hasRedrawn:
		return skipped("it does not redraw for Up and Down, nor by itself"), nil
	default:
		return passed("no blank or half-drawn screen shows between two whole ones"), nil
	}
}

// recordRedraws returns the screens of a time at rest, and then those after each key. They are judged apart, since
// one key may lead to an emptier screen and the next one back.
func (a *auditor) recordRedraws(run *trial.Run, recorder *frameRecorder) ([][]sample, error) {
	recorder.take()
	if _, err := a.awaitEnd(run, watchTime); err != nil {
		return nil, err
	}
	redraws := [][]sample{recorder.take()}
	for _, key := range redrawKeys {
		if err := a.press(run, key); err != nil {
			return nil, err
		}
		redraws = append(redraws, recorder.take())
	}
	return redraws, nil
}

// flicker is a screen with too few characters between two whole ones.
type flicker struct {
	ink, wholeInk int
	lasted        time.Duration
}

func findFlickers(samples []sample) []flicker {
	var found []flicker
	for whole := 0; whole < len(samples); {
		next, between := flickerAfter(samples, whole)
		if between != nil {
			found = append(found, *between)
		}
		whole = next
	}
	return found
}

// flickerAfter returns the index of the next whole screen after one, and the flicker between the two if there is one.
func flickerAfter(samples []sample, whole int) (next int, between *flicker) {
	wholeInk := inkOf(samples[whole].frame)
	candidate := flicker{ink: wholeInk, wholeInk: wholeInk}
	for next = whole + 1; next < len(samples); next++ {
		ink := inkOf(samples[next].frame)
		if wholeInk == 0 || float64(ink) > maxPartialInk*float64(wholeInk) {
			break
		}
		isLast := next == len(samples)-1
		if isLast || samples[next+1].at.Sub(samples[whole+1].at) > longestFlicker {
			return whole + 1, nil // The screen has really become emptier.
		}
		candidate.ink = min(candidate.ink, ink)
		if !samples[next].mayBeSplit {
			candidate.lasted += samples[next+1].at.Sub(samples[next].at)
		}
	}
	if candidate.lasted < shortestFlicker {
		return next, nil
	}
	isSameView := wordsOf(samples[whole].frame).shareIn(wordsOf(samples[next].frame)) >= minChangingScreenShare
	if !isSameView {
		return next, nil
	}
	return next, &candidate
}

// inkOf counts the characters that are not spaces.
func inkOf(frame *screen.Frame) int {
	ink := 0
	for _, row := range frame.Rows {
		ink += utf8.RuneCountInString(row.Text()) - strings.Count(row.Text(), " ")
	}
	return ink
}
