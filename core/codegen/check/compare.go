package check

import (
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Resembles reports whether a screen has each phrase of another, at least as often and with any numbers.
func (c *Checker) Resembles(frame, recorded *screen.Frame) bool {
	shown := map[string]int{}
	for _, found := range c.phrasesOf(frame) {
		shown[found.shape]++
	}
	for _, wanted := range c.phrasesOf(recorded) {
		shown[wanted.shape]--
		if shown[wanted.shape] < 0 {
			return false
		}
	}
	return true
}

// brought returns the phrases that an action has brought in each run so far.
func (c *Checker) brought(change Change) []phrase {
	var phrases []phrase
	for _, found := range c.lasting(change.Afters) {
		_, isNew := distinguishing(found, change.Befores, change.Afters)
		if isNew && !c.isEcho(found, change) {
			phrases = append(phrases, found)
		}
	}
	return phrases
}

// Arrival returns a test of whether a screen has all the phrases without a number that an action has always brought.
func (c *Checker) Arrival(change Change) func(*screen.Frame) bool {
	wanted := c.brought(change)
	return func(frame *screen.Frame) bool {
		for _, p := range wanted {
			if !strings.ContainsFunc(p.text, unicode.IsDigit) && p.counterpart(c.phrasesOf(frame)) == nil {
				return false
			}
		}
		return true
	}
}

// Recurs reports whether the screen of another run has any of the text that an action has brought. It is true of an
// action that has brought none.
func (c *Checker) Recurs(change Change, frame *screen.Frame) bool {
	wanted := c.brought(change)
	for _, p := range wanted {
		if p.counterpart(c.phrasesOf(frame)) != nil {
			return true
		}
	}
	return len(wanted) == 0
}
