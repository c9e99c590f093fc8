package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/codegen/script"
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

// HasDropped reports whether the recording alone calls for an assertion that another run has not borne out. A number
// that has become a pattern does not count.
func (c *Checker) HasDropped(change Change) bool {
	recorded := change
	recorded.Befores = change.Befores[:min(1, len(change.Befores))]
	recorded.Afters = change.Afters[:1]
	var widened []script.Show
	for _, found := range c.lasting(recorded.Afters) {
		general, isEverywhere := c.across(found, change.Afters[1:])
		if isEverywhere && general.varies() {
			show, _ := distinguishing(found, recorded.Befores, recorded.Afters)
			widened = append(widened, show)
		}
	}
	return slices.ContainsFunc(c.Assertions(recorded), func(show script.Show) bool {
		if show.Not {
			return holdsOnAny(show, change.Afters)
		}
		return !holdsOnAll(show, change.Afters) && !slices.Contains(widened, show)
	})
}
