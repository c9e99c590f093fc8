package session

import (
	"fmt"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Part picks the part of a view that a condition is about.
type Part func(View) (*screen.Frame, error)

// Masking picks the screen outside a mask.
func Masking(mask screen.Mask) Part {
	return func(view View) (*screen.Frame, error) { return view.Masked(mask) }
}

// Shown holds when the pattern is on the screen.
func Shown(pattern *screen.Pattern) Condition {
	check := func(view View) (Verdict, error) {
		match, err := view.Find(pattern)
		return Verdict{Met: match != nil, Match: match}, err
	}
	return Condition{Awaited: pattern.String(), Check: check, isMetByOneLine: !pattern.SpansLines()}
}

// Gone holds when the pattern is not on the screen.
func Gone(pattern *screen.Pattern) Condition {
	return Condition{Awaited: pattern.String() + " to go", Check: func(view View) (Verdict, error) {
		match, err := view.Find(pattern)
		return Verdict{Met: match == nil}, err
	}}
}

// Stable holds when a part of the screen has not changed for a window, which starts no earlier than the wait does.
func Stable(window time.Duration, part Part) Condition {
	var latest *screen.Frame
	var changedAt time.Time
	check := func(view View) (Verdict, error) {
		frame, err := part(view)
		if err != nil {
			return Verdict{}, err
		}
		if latest == nil || !frame.LooksLike(latest) {
			latest = frame
			changedAt = time.Now()
		}
		left := window - time.Since(changedAt)
		return Verdict{Met: left <= 0 || view.Exit != nil, Recheck: left}, nil
	}
	return Condition{
		Awaited: fmt.Sprintf("the screen to stay the same for %d ms", window.Milliseconds()),
		Advice:  "A screen with a clock or a spinner never stands still. Wait for a text, or ignore that part.",
		Check:   check,
	}
}

// Changed holds when the screen outside the mask differs from what it was before the latest input.
func (s *Session) Changed(mask screen.Mask) (Condition, error) {
	before, err := s.frameBeforeInput().Masked(mask)
	if err != nil {
		return Condition{}, err
	}
	check := func(view View) (Verdict, error) {
		frame, err := view.Masked(mask)
		if err != nil {
			return Verdict{}, err
		}
		return Verdict{Met: !frame.LooksLike(before)}, nil
	}
	return Condition{Awaited: "the screen to change", Check: check}, nil
}

// ChangedFrom holds when the screen's hash is not the given one.
func ChangedFrom(hash string) Condition {
	return Condition{Awaited: "the screen's text to change", Check: func(view View) (Verdict, error) {
		return Verdict{Met: view.Hash() != hash}, nil
	}}
}

// RawMode holds when the program takes input key by key. No event announces that, so it is polled.
func (s *Session) RawMode() Condition {
	const interval = 2 * time.Millisecond
	return Condition{Awaited: "raw mode", Check: func(View) (Verdict, error) {
		mode := s.process.Mode()
		if mode.Console {
			return Verdict{}, fault.New(fault.Validation, "Windows does not show whether a program is in raw mode").
				Suggest("Wait for a text that the program shows when it is ready.")
		}
		// A closed terminal is not in line mode either, so the mode counts only if the program still runs after it.
		return Verdict{Met: !mode.LineMode && s.isRunning(), Recheck: interval}, nil
	}}
}

func (s *Session) isRunning() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.exit == nil
}

// Ended holds when the program has ended and all of its output is on the screen.
func Ended() Condition {
	const advice = "If the program waits for input, send the keys that quit it. If it is only slow, raise the timeout."
	return Condition{Awaited: "the program to exit", Advice: advice, Check: func(view View) (Verdict, error) {
		return Verdict{Met: view.Exit != nil}, nil
	}}
}
