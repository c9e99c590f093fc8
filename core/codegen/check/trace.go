package check

import (
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

// NoTrace claims that the terminal has no report of a crash from Textual, Bubble Tea or Ink. A long report scrolls its
// heading off the screen.
var NoTrace = script.Show{Regex: `Traceback|Caught panic|^  ERROR `, Not: true, History: true}

// HasTrace reports whether a screen has such a report.
func HasTrace(frame *screen.Frame) bool { return holds(NoTrace, frame) }
