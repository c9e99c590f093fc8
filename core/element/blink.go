package element

import (
	"time"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// BlinkTime outlasts the dark phase of a caret that a program blinks itself.
const BlinkTime = 700 * time.Millisecond

// MayHideCaret reports whether a frame has a line that would be a text box if a caret were drawn on it.
func MayHideCaret(frame *screen.Frame) bool {
	return !frame.Cursor.Visible && len(DetectAssumingCaret(frame)) != len(Detect(frame))
}

// DetectAssumingCaret is like [Detect], and adds each line that would be a text box if a caret were drawn on it.
// While such a caret has blinked off, nothing tells the field from plain text.
func DetectAssumingCaret(frame *screen.Frame) []Element {
	d := detectAll(frame)
	if !d.Cursor.Visible && !hasFocusedTextbox(&node{children: d.roots}) {
		d.apply(func(l *layout.Line) { d.readPrompt(l, true) })
	}
	return d.elements()
}
