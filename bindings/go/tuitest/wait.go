package tuitest

import (
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/param"
)

// WaitFor waits until a text is on the screen, and returns where it is and what its groups have matched.
func (term *Terminal) WaitFor(text Text, options ...Option) Match {
	term.tb.Helper()
	return *term.wait(setText(text, "text", "regex"), options).Match
}

// WaitForGone waits until a text is not on the screen.
func (term *Terminal) WaitForGone(text Text, options ...Option) *Screen {
	term.tb.Helper()
	return term.wait(setText(text, "gone", "gone_regex"), options).Screen
}

// WaitForStable waits until the text and the styles have stayed the same for a time.
func (term *Terminal) WaitForStable(window time.Duration, options ...Option) *Screen {
	term.tb.Helper()
	return term.wait(set("stable", param.Millis(window)), options).Screen
}

// WaitForChange waits until the screen differs from the one before the last input.
func (term *Terminal) WaitForChange(options ...Option) *Screen {
	term.tb.Helper()
	return term.wait(set("changed", true), options).Screen
}

// WaitForRawMode waits until the program takes its input key by key.
func (term *Terminal) WaitForRawMode(options ...Option) *Screen {
	term.tb.Helper()
	return term.wait(set("raw_mode", true), options).Screen
}

// WaitForExit waits until the program has ended and all of its output is on the screen, and returns how it has ended.
func (term *Terminal) WaitForExit(options ...Option) Exit {
	term.tb.Helper()
	return *term.wait(set("exit", true), options).Screen.Exit
}

func (term *Terminal) wait(condition Option, options []Option) *api.WaitResult {
	term.tb.Helper()
	return must[*api.WaitResult](term, "wait", collect(condition), options...)
}
